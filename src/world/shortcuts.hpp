#pragma once

#include "world/ground.hpp"
#include "world/mission_spec.hpp"
#include "world/site.hpp"

// What rewards leaving the road: shortcuts, their jumps, and collectibles.
namespace lowbeam {

inline constexpr float collectible_reach_m = 2.6f;  // from a car's centre

// Of its middle, which hangs at about the height of a windscreen. One that is listed near a deck
// or a tunnel's floor stands on that.
Vec3 collectible_place(const Ground& ground, Vec3 collectible);

Rectangle paving_of(const ShortcutSpec& shortcut);
// It follows the land, which it does not level.
Plot plan_shortcut(const ShortcutSpec& shortcut);
// Two ramps back to back, so that it can be taken from either end. For a shortcut that has one.
Site build_jump(const ShortcutSpec& shortcut, const Ground& ground);

}  // namespace lowbeam
