#pragma once

#include "world/world.hpp"

namespace lowbeam {

// Counts within the world's `size_m`.
struct Survey {
  int trees = 0;
  int boulders = 0;
  int buildings = 0;
  float steepest_grade = 0;
};

// Builds every tile. Throws InputError if a tree stands on a road or forecourt, or a building on a
// road.
Survey survey_world(const World& world);

}  // namespace lowbeam
