#pragma once

#include <vector>

#include "world/wayfinder.hpp"

namespace lowbeam {

// Part of a way. Distances are from the centre of the junction that the way starts at.
struct Stretch {
  Way way;
  float from_m = 0;
  float to_m = 0;
};

struct WayPlace {
  Way way;
  float gone_m = 0;
};

RoadPlace road_place(const RoadGraph& roads, WayPlace where);
// The same place, for a car that goes the other way.
WayPlace turned_round(const RoadGraph& roads, WayPlace where);
// On the nearest road of the point's own level, and outside its junctions.
WayPlace nearest_way(const RoadGraph& roads, Vec3 point, Vec2 heading);

// Shortest drives from one place to another, with the flow and by the turns that junctions allow.
class Router {
 public:
  // `roads` must outlive it.
  explicit Router(const RoadGraph& roads) : roads_(&roads), wayfinder_(roads, 0, Aim::Shortest) {}

  // Adds the drive to `route` and returns whether there is one. It arrives from
  // either side, unless `keeps_direction`.
  bool find(WayPlace from, WayPlace to, std::vector<Stretch>& route, bool keeps_direction = false);
  // For a map: replaces `line` with points about 10 m apart, or with none if there is no way.
  void find_line(Vec3 from, Vec2 heading, Vec3 to, std::vector<Vec3>& line);

 private:
  const RoadGraph* roads_;
  Wayfinder wayfinder_;
  std::vector<Stretch> stretches_;
};

}  // namespace lowbeam
