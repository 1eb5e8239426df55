#pragma once

#include <optional>

#include "world/world.hpp"

namespace lowbeam {

// Counts within the world's `size_m`.
struct Survey {
  int trees = 0;
  int boulders = 0;
  bool woods_are_estimated = false;  // from a few thousand tiles, on a map of over 40 km²
  int buildings = 0;
  float steepest_grade = 0;
  float deck_m = 0;
  float tunnel_m = 0;
  int dead_ends = 0;
  float connected_share =
      0;  // of all lanes' length: what can be reached from the spawn, and left again
  // From a road to the underside of another above it. Zero where two cross at one level with no
  // junction.
  std::optional<float> least_headroom_m;
};

// Throws InputError if a tree stands on a road or forecourt, or a building on a
// road.
Survey survey_world(const World& world);

}  // namespace lowbeam
