#pragma once

#include <vector>

#include "world/height_grid.hpp"

namespace lowbeam {

inline constexpr size_t max_island_points = 400;

// Points here are as in the file: x and z on the map, then a height.
struct Ridge {
  float reach_m = 300;      // from its crest to its foot
  std::vector<Vec3> crest;  // one point makes a round hill
};

// A ring for each island, with the height of the cliff at each point; 0 is a beach.
using Shores = std::vector<std::vector<Vec3>>;

struct IslandSpec {
  Shores shores;
  std::vector<Ridge> ridges;
};

// Shaped once, when it is read, for a sea at zero.
struct Island {
  IslandSpec spec;
  HeightGrid heights;  // the open sea's bed is its `flat_level`
};

Island shape_island(IslandSpec spec);

}  // namespace lowbeam
