#include "world/road_heights.hpp"

#include <algorithm>

namespace lowbeam {

std::vector<RoadSpec> roads_as_driven(const WorldFile& file) {
  std::vector<RoadSpec> roads = file.roads;
  for (RoadSpec& road : roads) {
    if (!road.profile.is_urban()) road.profile.lane_m = file.road_style.asphalt_width_m / 2;
    // A ramp that leads on for traffic on the right leads off for traffic on the left.
    if (road.profile.kind == RoadClass::Ramp && file.traffic.drives_on_left) {
      std::ranges::reverse(road.points);
      std::ranges::reverse(road.rises_m);
      if (!road.passages.empty()) std::reverse(road.passages.begin(), road.passages.end() - 1);
    }
  }
  return roads;
}

// A spline's curvature jumps at its control points, which would twist the road.
float bank_of_bend(const RoadGraph& roads, uint32_t sample, const RoadStyle& style) {
  constexpr float bank_per_curvature_m = 7;  // full bank at a radius of about 100 m
  constexpr int easing_samples = 8;
  float curvature = 0;
  for (int k = -easing_samples; k <= easing_samples; ++k) {
    const uint32_t other = roads.step(sample, k);
    if (other != no_sample) curvature += roads.samples()[other].curvature;
  }
  curvature /= 2 * easing_samples + 1;
  return std::clamp(-curvature * bank_per_curvature_m, -style.max_bank, style.max_bank);
}

void solve_road_heights(RoadGraph& roads, const WorldFile& /*file*/, const Ground& ground) {
  for (uint32_t i = 0; i < roads.samples().size(); ++i) {
    const RoadSample& sample = roads.samples()[i];
    const auto slope = [&](Vec2 direction) {
      return (ground.hill_height(sample.position + direction) -
              ground.hill_height(sample.position - direction)) /
             2;
    };
    roads.set_surface(i, ground.hill_height(sample.position) + sample.height_m,
                      slope(sample.forward) + sample.grade, 0);
  }
}

}  // namespace lowbeam
