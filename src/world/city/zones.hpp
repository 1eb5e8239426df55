#pragma once

#include <optional>
#include <vector>

#include "world/region.hpp"

namespace lowbeam {

inline constexpr float water_level_m = -2.2f;  // streets are at zero
inline constexpr float sea_bed_m = -5;

// What each part of the map is used for. Land that is none of these is countryside.
struct Zones {
  Region water;  // its edges are quays
  Region parks;
  std::vector<Region> districts;  // in the order of `CitySpec::districts`; they run on under water

  Zones(const CitySpec& spec, Vec2 map_size_m)
      : water(spec.water, map_size_m), parks(spec.parks, map_size_m) {
    for (const DistrictSpec& district : spec.districts) {
      districts.emplace_back(district.outline, map_size_m);
    }
  }

  // Whatever water or park may cover it there.
  std::optional<uint8_t> district_at(Vec2 point) const {
    for (size_t i = 0; i < districts.size(); ++i) {
      if (districts[i].contains(point)) return static_cast<uint8_t>(i);
    }
    return std::nullopt;
  }

  // To the outline of the districts less the parks; negative on their paving.
  float paving_edge_m(Vec2 point) const {
    float edge_m = far_from_edge_m;
    for (size_t i = 0; i < districts.size() && edge_m > -far_from_edge_m; ++i) {
      edge_m = std::min(edge_m, districts[i].edge_distance(point));
    }
    return std::max(edge_m, -parks.edge_distance(point));
  }
};

}  // namespace lowbeam
