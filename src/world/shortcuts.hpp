#pragma once

#include "world/ground.hpp"
#include "world/site.hpp"

// What rewards leaving the road: shortcuts, their jumps, and collectibles.
namespace lowbeam {

inline constexpr float collectible_reach_m = 2.6f;  // from a car's centre

// Of its middle, which hangs at about the height of a windscreen.
Vec3 collectible_place(const Ground& ground, Vec3 collectible);

}  // namespace lowbeam
