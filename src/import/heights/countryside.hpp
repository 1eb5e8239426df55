#pragma once

#include <span>
#include <vector>

#include "import/heights/terrain.hpp"

// What grows and stands beside a loop of road, whose points are evenly spaced.
namespace lowbeam {

inline float loop_length_m(std::span<const Vec2> loop) {
  float length_m = distance(loop.back(), loop.front());
  for (size_t i = 1; i < loop.size(); ++i) length_m += distance(loop[i - 1], loop[i]);
  return length_m;
}

// Woods on the slopes and open ground elsewhere, as one patch.
WoodsSpec plant_woods(const Terrain& terrain, std::span<const Vec2> loop);

// A village and a filling station, where there is level, dry ground beside a straight.
std::vector<SiteSpec> settle(const Terrain& terrain, std::span<const Vec2> loop);

}  // namespace lowbeam
