#pragma once

#include <span>
#include <vector>

#include "world/height_limits.hpp"
#include "world/road_knots.hpp"

namespace lowbeam {

// What follows from roads lying on or beside each other on the map.
struct Crossings {
  std::vector<HeightLimits::Limit> ties;         // neighbours that must be at about one height
  std::vector<HeightLimits::Limit> overpasses;   // headroom that the upper road should climb for
  std::vector<HeightLimits::Limit> underpasses;  // and that the lower should dip for
};

// Roads cross on the level wherever headroom was found to be `hopeless`.
Crossings find_crossings(const RoadGraph& roads, const RoadKnots& knots,
                         std::span<const HeightLimits::Limit> hopeless = {});

// Calls `visit(index, gap)` for each sample of another road, or of a far part of the same, whose
// asphalt comes within `margin_m` of this one's. The gap is negative where they overlap.
void for_each_neighbour(const RoadGraph& roads, const RoadSample& sample, float margin_m,
                        const auto& visit) {
  const Road& road = roads.roads()[sample.road];
  const float half_width_m = road.profile.half_width_m();
  const float reach_m = half_width_m + roads.widest_m() + margin_m;
  roads.for_each_near(sample.position, reach_m, [&](uint32_t i, float squared) {
    const RoadSample& other = roads.samples()[i];
    if (other.road == sample.road) {
      float apart_m = std::abs(other.along_m - sample.along_m);
      if (road.closed) apart_m = std::min(apart_m, road.length_m - apart_m);
      if (square(apart_m) < 2.5f * squared + 25) return;
    }
    const float gap_m = std::sqrt(squared) - half_width_m - roads.profile_at(i).half_width_m();
    if (gap_m < margin_m) visit(i, gap_m);
  });
}

// Whether a point lies straight across from a sample, rather than from the next one.
inline bool is_abreast(const RoadSample& sample, Vec2 point) {
  return std::abs(dot(point - sample.position, sample.forward)) < 0.6f * sample_spacing_m;
}

}  // namespace lowbeam
