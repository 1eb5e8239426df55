#pragma once

#include "world/road_graph.hpp"

namespace lowbeam {

// A link, driven in one direction.
struct Way {
  uint32_t link = 0;
  int direction = 1;

  static Way from_index(uint32_t index) { return {index / 2, index % 2 == 0 ? 1 : -1}; }
  uint32_t index() const { return 2 * link + (direction > 0 ? 0 : 1); }
  Way reversed() const { return {link, -direction}; }
  bool operator==(const Way&) const = default;
};

inline const RoadProfile& profile_of(const RoadGraph& roads, Way way) {
  return roads.roads()[roads.links()[way.link].road].profile;
}
inline const Link::End& end_of(const RoadGraph& roads, Way way) {
  return way.direction > 0 ? roads.links()[way.link].to : roads.links()[way.link].from;
}
inline const Link::End& start_of(const RoadGraph& roads, Way way) {
  return end_of(roads, way.reversed());
}
// The arm by which a way comes to a junction; null at a loose end.
inline const Arm* arm_at_end(const RoadGraph& roads, Way way) {
  const Link::End& end = end_of(roads, way);
  return end.junction == no_junction ? nullptr : &roads.junctions()[end.junction].arms[end.arm];
}

// Calls `visit(way)` for each that may follow. Where none does, that is the way back, if any.
void for_each_way_after(const RoadGraph& roads, Way way, const auto& visit) {
  bool any = false;
  if (const Arm* in = arm_at_end(roads, way)) {
    for (const Arm& out : roads.junctions()[end_of(roads, way).junction].arms) {
      if (!roads.allows_turn(*in, out)) continue;
      any = true;
      visit(Way{out.link, out.direction});
    }
  } else if (roads.roads()[roads.links()[way.link].road].closed) {
    any = true;
    visit(way);
  }
  if (!any && !profile_of(roads, way).is_one_way()) visit(way.reversed());
}

struct LanePlace {
  RoadPlace place;
  int direction = 1;
  int lane = 0;
};

// Where a car at `point` belongs: on the nearest road of its own level, going its own way if the
// road allows that.
LanePlace nearest_lane(const RoadGraph& roads, Vec3 point, Vec2 heading);

}  // namespace lowbeam
