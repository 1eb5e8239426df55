#include "world/router.hpp"

#include <algorithm>

namespace lowbeam {

RoadPlace road_place(const RoadGraph& roads, WayPlace where) {
  return {roads.links()[where.way.link].road,
          start_of(roads, where.way).at_m + static_cast<float>(where.way.direction) * where.gone_m};
}

WayPlace turned_round(const RoadGraph& roads, WayPlace where) {
  return {where.way.reversed(), length_of(roads, where.way) - where.gone_m};
}

WayPlace nearest_way(const RoadGraph& roads, Vec3 point, Vec2 heading) {
  const LanePlace lane = nearest_lane(roads, point, heading);
  const Way way{roads.at(lane.place).link, lane.direction};
  const Link& link = roads.links()[way.link];
  const bool past_seam = lane.place.at_m < link.from.at_m - sample_spacing_m;
  const float at_m = lane.place.at_m + (past_seam ? roads.roads()[link.road].length_m : 0);
  const float outside_m = std::min(std::max(at_m, link.from.mouth_m), link.to.mouth_m);
  return {way, std::abs(outside_m - start_of(roads, way).at_m)};
}

bool Router::find(WayPlace from, WayPlace to, std::vector<Stretch>& route, bool keeps_direction) {
  const auto arrives = [&](Way way) {
    return way == to.way || (!keeps_direction && way.link == to.way.link);
  };
  const auto end_on = [&](Way way) {
    return way == to.way ? to.gone_m : turned_round(*roads_, to).gone_m;
  };
  if (arrives(from.way) && end_on(from.way) > from.gone_m) {
    route.push_back({from.way, from.gone_m, end_on(from.way)});
    return true;
  }
  const std::span<const Way> ways = wayfinder_.nearest(from.way, arrives);
  if (ways.empty()) return false;
  route.push_back({from.way, from.gone_m, length_of(*roads_, from.way)});
  for (const Way way : ways) route.push_back({way, 0, length_of(*roads_, way)});
  route.back().to_m = end_on(ways.back());
  return true;
}

void Router::find_line(Vec3 from, Vec2 heading, Vec3 to, std::vector<Vec3>& line) {
  constexpr float spacing_m = 10;
  line.clear();
  stretches_.clear();
  find(nearest_way(*roads_, from, heading), nearest_way(*roads_, to, heading), stretches_);
  for (const Stretch& stretch : stretches_) {
    const int count = 1 + static_cast<int>((stretch.to_m - stretch.from_m) / spacing_m);
    for (int i = line.empty() ? 0 : 1; i <= count; ++i) {
      const float gone_m = mix(stretch.from_m, stretch.to_m, ratio(i, count));
      const RoadSample sample = roads_->at(road_place(*roads_, {stretch.way, gone_m}));
      line.push_back(at_height(sample.position, sample.height_m));
    }
  }
}

}  // namespace lowbeam
