#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/heights/loop_road.hpp"
#include "world/city/built_spec.hpp"

// What grows and stands beside a loop of road, whose points are evenly spaced.
namespace lowbeam {

inline float loop_length_m(std::span<const Vec2> loop) {
  float length_m = distance(loop.back(), loop.front());
  for (size_t i = 1; i < loop.size(); ++i) length_m += distance(loop[i - 1], loop[i]);
  return length_m;
}

// Woods on the slopes and open ground elsewhere, as one patch.
WoodsSpec plant_woods(const Tract& tract, std::span<const Vec2> loop);

// They take the most level ground beside the loop, well apart. Steep land may have room for none.
struct Settlements {
  std::vector<VillageSpec> villages;
  std::optional<SiteSpec> station;
  float start_m = 0;  // along the loop, a little short of the first village
};

Settlements settle_beside(const Tract& tract, const PlannedRoads& roads);

}  // namespace lowbeam
