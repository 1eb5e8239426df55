#pragma once

#include "core/math.hpp"

namespace lowbeam {

// Whatever is made on demand is made a tile at a time.
inline constexpr float tile_m = 64;

// Calls `visit(cell)` for each cell of a grid from `low` to `high`, both included.
void for_each_cell(Int2 low, Int2 high, const auto& visit) {
  for (int z = low.y; z <= high.y; ++z) {
    for (int x = low.x; x <= high.x; ++x) visit(Int2{x, z});
  }
}

}  // namespace lowbeam
