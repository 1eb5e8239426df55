#include "world/city/city.hpp"

#include <numeric>

namespace lowbeam {

City::City(std::span<const Building> buildings, Vec2 map_size_m)
    : buildings_(buildings.size()),
      first_tile_(cell_of(map_size_m / -2.0f, tile_m)),
      tiles_(cell_of(map_size_m / 2.0f, tile_m) - first_tile_ + 1),
      tile_starts_(static_cast<size_t>(tiles_.x) * tiles_.y + 1) {
  const auto start_of = [this](const Building& building) -> uint32_t& {
    return tile_starts_[slot_of(cell_of(building.footprint.centre, tile_m))];
  };
  for (const Building& building : buildings) ++start_of(building);
  std::partial_sum(tile_starts_.begin(), tile_starts_.end(), tile_starts_.begin());
  for (const Building& building : buildings) buildings_[--start_of(building)] = building;
}

int City::slot_of(Int2 tile) const {
  return (tile.y - first_tile_.y) * tiles_.x + tile.x - first_tile_.x;
}

std::span<const Building> City::buildings_in(Int2 tile) const {
  if (tile != glm::clamp(tile, first_tile(), last_tile())) return {};
  const int slot = slot_of(tile);
  return buildings().subspan(tile_starts_[slot], tile_starts_[slot + 1] - tile_starts_[slot]);
}

float City::distance_to_building(Vec2 point, float limit_m) const {
  const float reach_m = limit_m + building_reach_m;
  float least_m = limit_m;
  for_each_cell(cell_of(point - reach_m, tile_m), cell_of(point + reach_m, tile_m), [&](Int2 tile) {
    for (const Building& building : buildings_in(tile)) {
      least_m = std::min(least_m, building.footprint.edge_distance(point));
    }
  });
  return least_m;
}

bool City::overlaps(const Rectangle& area) const {
  const float reach_m = length(area.half_m) + building_reach_m;
  bool found = false;
  for_each_cell(cell_of(area.centre - reach_m, tile_m), cell_of(area.centre + reach_m, tile_m),
                [&](Int2 tile) {
                  for (const Building& building : buildings_in(tile)) {
                    found = found || building.footprint.overlaps(area);
                  }
                });
  return found;
}

}  // namespace lowbeam
