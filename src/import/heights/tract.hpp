#pragma once

#include <vector>

#include "import/heights/filters.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// The land that a landscape is made on. Places are in metres from its first sample.
struct Tract {
  Grid<float> heights_m;
  Vec2 cell_m{0};
  float water_m = -INFINITY;
  std::vector<RiverSpec> rivers;

  Vec2 size_m() const { return Vec2{heights_m.size - 1} * cell_m; }
  float height_at(Vec2 place) const { return cubic_at(heights_m, place / cell_m); }
  Grid<float> with_cells_of(float side_m) const {
    return resampled(heights_m, Int2{size_m() / side_m} + 1, Vec2{0}, side_m / cell_m);
  }
};

}  // namespace lowbeam
