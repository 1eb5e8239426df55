#include "world/ways.hpp"

namespace lowbeam {
namespace {

uint32_t nearest_on_level(const RoadGraph& roads, Vec3 point) {
  constexpr float height_weight = 5;
  constexpr float further_m = 50;  // than the nearest on the map, which may be overhead
  const Vec2 spot = on_map(point);
  uint32_t nearest = roads.nearest_sample(spot);
  if (!roads.has_levels()) return nearest;
  float least = INFINITY;
  const float nearest_m = distance(roads.samples()[nearest].position, spot);
  for (int doublings = 0; doublings < 8 && least == INFINITY; ++doublings) {
    const float reach_m = nearest_m + further_m * static_cast<float>(1 << doublings);
    roads.for_each_near(spot, reach_m, [&](uint32_t i, float squared) {
      const RoadSample& sample = roads.samples()[i];
      const float above_m = point.y - sample.height_m;
      if (sample.level == Level::Tunnel && above_m > headroom_m) return;
      if (sample.junction != no_junction && roads.profile_at(i).kind == RoadClass::Ramp) return;
      const float aside_m = std::max(0.0f, roads.edge_distance(i, spot));
      const float cost = squared + 8 * square(aside_m) + square(height_weight * above_m);
      if (cost >= least) return;
      least = cost;
      nearest = i;
    });
  }
  return nearest;
}

}  // namespace

LanePlace nearest_lane(const RoadGraph& roads, Vec3 point, Vec2 heading) {
  const uint32_t index = nearest_on_level(roads, point);
  const RoadSample& sample = roads.samples()[index];
  const RoadProfile& profile = roads.profile_at(index);
  const float kerbward_m = dot(on_map(point) - sample.position, sample.left()) * roads.kerb_side();
  // An expressway's median decides which way a car goes.
  const float forwardness =
      profile.kind == RoadClass::Expressway ? kerbward_m : dot(heading, sample.forward);
  const int direction = profile.is_one_way() || forwardness >= 0 ? 1 : -1;
  const float from_kerb_m = profile.lane_offset_m(0) - kerbward_m * static_cast<float>(direction);
  const int lane = static_cast<int>(std::round(from_kerb_m / profile.lane_m));
  return {
      {sample.road, sample.along_m}, direction, std::clamp(lane, 0, profile.lanes(direction) - 1)};
}

}  // namespace lowbeam
