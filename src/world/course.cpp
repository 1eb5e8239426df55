#include "world/course.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "world/racing_line.hpp"

namespace lowbeam {
namespace {

constexpr float run_off_m = 110;

CoursePoint point_on(const RoadGraph& roads, WayPlace where) {
  const RoadProfile& profile = profile_of(roads, where.way);
  const RoadPlace place = road_place(roads, where);
  const bool has_barrier = profile.kind == RoadClass::Expressway && !profile.is_one_way();
  const float lane_m = profile.lane_offset_m(0);
  const float kerbward_m = std::max(0.0f, profile.half_width_m() - lane_m - CoursePoint::verge_m);
  const float far_edge_m = has_barrier ? -profile.median_m / 2 : profile.half_width_m();
  const float inward_m = std::max(0.0f, lane_m + far_edge_m - CoursePoint::verge_m);
  const float own_m =
      profile.is_one_way() || has_barrier
          ? inward_m
          : static_cast<float>(profile.lanes(where.way.direction) - 1) * profile.lane_m + 0.2f;
  const bool keeps_left = roads.kerb_side() > 0;
  return {.base = roads.lane_centre(place, where.way.direction, 0),
          .forward = roads.at(place).forward * static_cast<float>(where.way.direction),
          .rightmost_m = -(keeps_left ? inward_m : kerbward_m),
          .leftmost_m = keeps_left ? kerbward_m : inward_m,
          .oncoming_m = keeps_left ? -own_m : own_m,
          .speed_limit_m_s = profile.speed_limit_m_s};
}

// The points between two ways, on a cubic curve.
void cross_junction(const CoursePoint from, const CoursePoint& to,
                    std::vector<CoursePoint>& points) {
  const float gap_m = distance(from.base, to.base);
  const float handle_m = 0.38f * gap_m;  // nearly a circle, round a right angle
  const std::array hull{from.base, from.base + at_height(from.forward * handle_m, 0),
                        to.base - at_height(to.forward * handle_m, 0), to.base};
  const int count = static_cast<int>(std::round(1.08f * gap_m / course_spacing_m));
  for (int i = 1; i < count; ++i) {
    const float t = ratio(i, count);
    const Vec3 middle = mix(hull[1], hull[2], t);
    const Vec3 back = mix(mix(hull[0], hull[1], t), middle, t);
    const Vec3 front = mix(middle, mix(hull[2], hull[3], t), t);
    points.push_back({.base = mix(back, front, t),
                      .forward = normalize(on_map(front - back)),
                      .rightmost_m = std::max(from.rightmost_m, to.rightmost_m),
                      .leftmost_m = std::min(from.leftmost_m, to.leftmost_m),
                      .oncoming_m = mix(from.oncoming_m, to.oncoming_m, t),
                      .speed_limit_m_s = std::max(from.speed_limit_m_s, to.speed_limit_m_s),
                      .turn = i == count / 2 ? dot(to.forward, left_of(from.forward)) : 0});
  }
}

void add_stretch(const RoadGraph& roads, const Stretch& stretch, std::vector<CoursePoint>& points) {
  const Link::End& start = start_of(roads, stretch.way);
  const float from_m = std::max(stretch.from_m, std::abs(start.mouth_m - start.at_m));
  const float to_m = std::max(
      from_m, std::min(stretch.to_m, std::abs(end_of(roads, stretch.way).mouth_m - start.at_m)));
  const int count = static_cast<int>(std::round((to_m - from_m) / course_spacing_m));
  for (int i = 0; i <= count; ++i) {
    const CoursePoint point =
        point_on(roads, {stretch.way, mix(from_m, to_m, ratio(i, std::max(count, 1)))});
    if (i == 0 && !points.empty()) {
      if (distance(points.back().base, point.base) < course_spacing_m / 2) continue;
      cross_junction(points.back(), point, points);
    }
    points.push_back(point);
  }
}

// As straight on as the roads allow.
void add_run_off(const RoadGraph& roads, Stretch last, std::vector<CoursePoint>& points) {
  Stretch next{last.way, last.to_m};
  for (float left_m = run_off_m; left_m > 0;) {
    next.to_m = std::min(length_of(roads, next.way), next.from_m + left_m);
    add_stretch(roads, next, points);
    left_m -= std::max(1.0f, next.to_m - next.from_m);
    const Way way = next.way;
    float straightest = -0.9f;
    for_each_way_after(roads, way, [&](Way after) {
      const float straightness = dot(point_on(roads, {after}).forward, points.back().forward);
      if (straightness <= straightest) return;
      straightest = straightness;
      next = {after};
    });
    if (straightest == -0.9f) return;
  }
}

// A gate just past each turn shows the way, and others keep the gaps short.
void add_gates_between(Course& course) {
  constexpr uint32_t past_turn = 9;  // these count points
  constexpr uint32_t nearest = 22;
  constexpr uint32_t furthest = 85;
  std::vector<uint32_t> gates;
  uint32_t last = 0;
  for (uint32_t i = past_turn; i <= course.gates.back(); ++i) {
    const uint32_t lap_end =
        std::min(course.gates.back(), (last / course.lap_points + 1) * course.lap_points);
    const bool is_due = std::abs(course.points[i - past_turn].turn) > 0.5f || i - last >= furthest;
    if (i == lap_end || (is_due && i - last >= nearest && lap_end - i >= nearest)) {
      gates.push_back(last = i);
    }
  }
  course.gates = std::move(gates);
}

// From a place to each waypoint in turn. Returns how many it reached.
size_t join(Router& router, WayPlace start, std::span<const WayPlace> rest, bool closes,
            std::vector<Stretch>& route, std::vector<size_t>& ends) {
  WayPlace here = start;
  for (size_t i = 0; i < rest.size() + (closes ? 1 : 0); ++i) {
    const bool is_home = i == rest.size();
    if (!router.find(here, is_home ? start : rest[i], route, is_home)) break;
    here = {route.back().way, route.back().to_m};
    ends.push_back(route.size() - 1);
  }
  return ends.size();
}

}  // namespace

uint32_t Course::point_at(float along_m) const {
  const auto found = std::ranges::lower_bound(points, along_m, {}, &CoursePoint::along_m);
  return static_cast<uint32_t>(std::min(found, points.end() - 1) - points.begin());
}

uint32_t Course::nearest_point(Vec3 position, uint32_t first, uint32_t last) const {
  uint32_t nearest = first;
  float least = INFINITY;
  for (uint32_t i = first; i <= last && i < points.size(); ++i) {
    const float squared = length_squared((points[i].middle() - position) * Vec3{1, 3, 1});
    if (squared >= least) continue;
    least = squared;
    nearest = i;
  }
  return nearest;
}

WayPlace place_of_waypoint(const World& world, Vec3 waypoint) {
  const GroundPoint below = world.ground.at(on_map(waypoint));
  const Vec3 point = waypoint + up_axis * std::max(below.height_m, below.water_m);
  const WayPlace place = nearest_way(world.roads(), point, {0, 1});
  return place.way.direction > 0 ? place : turned_round(world.roads(), place);
}

std::vector<Stretch> find_route(const World& world, const MissionSpec& mission, Router& router,
                                std::vector<size_t>* ends) {
  const RoadGraph& roads = world.roads();
  std::vector<WayPlace> places;
  places.reserve(mission.route.size());
  for (const Vec3 waypoint : mission.route) places.push_back(place_of_waypoint(world, waypoint));
  if (places.size() < 2) throw InputError("\"{}\" needs two places or more", mission.title);

  const bool closes = mission.kind == MissionKind::Circuit;
  const size_t legs = places.size() - (closes ? 0 : 1);
  std::vector<Stretch> best;
  size_t reached = 0;
  for (const WayPlace start : {places[0], turned_round(roads, places[0])}) {
    if (profile_of(roads, start.way).lanes(start.way.direction) == 0) continue;
    std::vector<Stretch> route;
    std::vector<size_t> own_ends;
    reached = std::max(reached,
                       join(router, start, std::span(places).subspan(1), closes, route, own_ends));
    if (own_ends.size() < legs || (!best.empty() && length_of(route) >= length_of(best))) continue;
    best = std::move(route);
    if (ends != nullptr) *ends = std::move(own_ends);
  }
  if (best.empty()) {
    throw InputError("\"{}\": no road leads on from place {} of its route", mission.title,
                     reached + 1);
  }
  const float length_m = length_of(best);
  if (length_m < min_course_m || length_m * static_cast<float>(laps_of(mission)) > max_course_m) {
    throw InputError("\"{}\": its route is {:.0f} m long, but must be {} m to {} km with its laps",
                     mission.title, length_m, min_course_m, max_course_m / 1000);
  }
  return best;
}

Course plot_course(const World& world, const MissionSpec& mission) {
  Router router(world.roads());
  return plot_course(world, mission, router);
}

Course plot_course(const World& world, const MissionSpec& mission, Router& router) {
  const RoadGraph& roads = world.roads();
  std::vector<size_t> ends;
  Course course{find_route(world, mission, router, &ends)};
  std::vector<CoursePoint>& points = course.points;
  for (uint32_t lap = 0; lap < laps_of(mission); ++lap) {
    for (size_t i = 0; i < course.stretches.size(); ++i) {
      add_stretch(roads, course.stretches[i], points);
      if (std::ranges::binary_search(ends, i)) {
        course.gates.push_back(static_cast<uint32_t>(points.size()) - 1);
      }
    }
    if (lap == 0) course.lap_points = std::max(1U, course.gates.back());
  }
  add_run_off(roads, course.stretches.back(), points);
  for (size_t i = 1; i < points.size(); ++i) {
    points[i].along_m = points[i - 1].along_m + distance(points[i - 1].base, points[i].base);
  }
  if (rules_of(mission.kind).gates == Gates::AllAlong) add_gates_between(course);
  lay_racing_line(points, mission.traffic > 0 && world.file.traffic.cars > 0);
  return course;
}

float length_of(std::span<const Stretch> route) {
  float length_m = 0;
  for (const Stretch& stretch : route) length_m += stretch.to_m - stretch.from_m;
  return length_m;
}

float share_in_common(const RoadGraph& roads, std::span<const Stretch> route,
                      std::span<const Stretch> other) {
  float shared_m = 0;
  for (const Stretch& mine : route) {
    float own_m = 0;
    for (Stretch theirs : other) {
      if (theirs.way.link != mine.way.link) continue;
      if (theirs.way != mine.way) {
        const float length_m = length_of(roads, mine.way);
        theirs = {mine.way, length_m - theirs.to_m, length_m - theirs.from_m};
      }
      own_m +=
          std::max(0.0f, std::min(mine.to_m, theirs.to_m) - std::max(mine.from_m, theirs.from_m));
    }
    shared_m += std::min(own_m, mine.to_m - mine.from_m);
  }
  return shared_m / length_of(route);
}

}  // namespace lowbeam
