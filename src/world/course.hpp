#pragma once

#include <span>
#include <vector>

#include "world/mission_kinds.hpp"
#include "world/router.hpp"
#include "world/world.hpp"

namespace lowbeam {

inline constexpr float course_spacing_m = 3;
inline constexpr float min_course_m = 150;
inline constexpr float max_course_m = 30'000;

// Offsets are to the left of `base`, and are those that a car's middle may have.
struct CoursePoint {
  Vec3 base{0};  // in the middle of the kerb's lane, or on the curve from one such to the next
  Vec2 forward{0, 1};
  float along_m = 0;
  float rightmost_m = 0;
  float leftmost_m = 0;
  float oncoming_m = 0;  // beyond this a car is in the way of those that come toward it
  float line_m = 0;      // the racing line
  float speed_limit_m_s = 0;
  float turn = 0;  // midway through a junction: the sine of its turn to the left

  Vec2 at(float offset_m) const { return on_map(base) + left_of(forward) * offset_m; }
  float offset_of(Vec2 point) const { return dot(point - on_map(base), left_of(forward)); }
  float within_road(float offset_m) const { return std::clamp(offset_m, rightmost_m, leftmost_m); }
  Vec3 middle() const { return at_height(at((rightmost_m + leftmost_m) / 2), base.y); }
  float half_width_m() const { return (leftmost_m - rightmost_m) / 2 + verge_m; }

  static constexpr float verge_m = 1.5f;  // from a car's middle to the asphalt's edge
};

// A mission's route on the roads, with every lap laid end to end and room to stop after them.
struct Course {
  std::vector<Stretch> stretches;  // of one lap
  std::vector<CoursePoint> points;
  std::vector<uint32_t> gates;  // among the points; the last is the finish
  uint32_t lap_points = 0;

  const CoursePoint& gate(size_t index) const { return points[gates[index]]; }
  float length_m() const { return points[gates.back()].along_m; }
  // The first at or past a distance, or else the last.
  uint32_t point_at(float along_m) const;
  // From `first` to `last`. Height counts for much, so that a deck is not taken for its street.
  uint32_t nearest_point(Vec3 position, uint32_t first, uint32_t last) const;
};

// Where a waypoint lies, on the roads.
WayPlace place_of_waypoint(const World& world, Vec3 waypoint);

// One lap. Each waypoint after the first ends a stretch, whose index is added to `ends`. Throws
// InputError where no road leads on, or the route is too short or too long.
std::vector<Stretch> find_route(const World& world, const MissionSpec& mission, Router& router,
                                std::vector<size_t>* ends = nullptr);

// Throws InputError, as `find_route` does.
Course plot_course(const World& world, const MissionSpec& mission);
Course plot_course(const World& world, const MissionSpec& mission, Router& router);

float length_of(std::span<const Stretch> route);
// The share of `route` that `other` drives too, in either direction.
float share_in_common(const RoadGraph& roads, std::span<const Stretch> route,
                      std::span<const Stretch> other);

}  // namespace lowbeam
