#pragma once

#include <span>
#include <vector>

#include "world/cells.hpp"
#include "world/city/building.hpp"

namespace lowbeam {

// No part of a building is further than this from its centre, on the map.
inline constexpr float building_reach_m = 48;

// The buildings of a world's districts, filed by the tile that holds each one's centre.
class City {
 public:
  City(std::span<const Building> buildings, Vec2 map_size_m);

  // Tile after tile, in rows.
  std::span<const Building> buildings() const { return buildings_; }
  // A part of `buildings()`; empty off the map.
  std::span<const Building> buildings_in(Int2 tile) const;
  Int2 first_tile() const { return first_tile_; }
  Int2 last_tile() const { return first_tile_ + tiles_ - 1; }

  // To the nearest footprint, up to `limit_m`; negative within one.
  float distance_to_building(Vec2 point, float limit_m) const;
  bool overlaps(const Rectangle& area) const;

 private:
  int slot_of(Int2 tile) const;

  std::vector<Building> buildings_;
  Int2 first_tile_;
  Int2 tiles_;
  std::vector<uint32_t> tile_starts_;
};

}  // namespace lowbeam
