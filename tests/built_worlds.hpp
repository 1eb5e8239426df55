#pragma once

#include "world/city/edifice.hpp"
#include "worlds.hpp"

// Small worlds for what is listed under "built".
namespace lowbeam {

inline Ring box_ring(Vec2 low, Vec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

// Bare land, 100 m up at the origin and rising along x, with one street along z.
inline WorldFile hillside(float slope, const BuiltSpec& built) {
  WorldFile file{.size_m = Vec2{600}};

  std::vector<float> rows_m;
  rows_m.reserve(size_t{81} * 81);
  for (int i = 0; i < 81 * 81; ++i)
    rows_m.push_back(100 + slope * 10 * static_cast<float>(i % 81 - 40));
  file.land.heights = HeightGrid::from_metres({Int2{81}, Vec2{-400}, Vec2{10}}, rows_m);
  file.roads = {{.points = {{0, -280}, {0, 280}}, .profile = default_profile(RoadClass::Street)}};
  file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0, .plants_per_hectare = 0};
  file.built.edit() = built;
  return file;
}

inline std::vector<Edifice> edifices_of(const World& world) {
  std::vector<Edifice> edifices;
  for (const Built::Entry& entry : world.built->entries()) {
    if (const std::optional<Edifice> edifice = settle(world, entry)) edifices.push_back(*edifice);
  }
  return edifices;
}

}  // namespace lowbeam
