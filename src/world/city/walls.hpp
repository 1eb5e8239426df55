#pragma once

#include <vector>

#include "world/world.hpp"

namespace lowbeam {

inline constexpr float barrier_height_m = 1;

// What is solid of the roads and shores, for those pieces whose middle is in a tile: barriers,
// the walls and roofs of cuttings and tunnels, the undersides of decks, and quay walls.
std::vector<Mass> walls_in(const World& world, Int2 tile);

}  // namespace lowbeam
