#pragma once

#include "sim/mission/racer.hpp"
#include "world/racing_line.hpp"

// What a racer's planning and its steering share: the racing line, moved to one side.
namespace lowbeam {

inline float offset_at(const CoursePoint& point, float shift_m) {
  return point.within_road(point.line_m + shift_m);
}

inline Vec2 path_at(const Course& course, size_t index, float shift_m) {
  const CoursePoint& point = course.points[std::min(index, course.points.size() - 1)];
  return point.at(offset_at(point, shift_m));
}

inline float bend_at(const Course& course, size_t index, float shift_m) {
  return bend_through(path_at(course, std::max<size_t>(index, 2) - 2, shift_m),
                      path_at(course, index, shift_m), path_at(course, index + 2, shift_m));
}

inline float grip_m_s2(const RaceView& view) {
  const CarSpec& spec = *view.spec;
  return gravity_m_s2 * grip_of(Surface::Asphalt, view.soak).peak *
         std::min(spec.front.grip, spec.rear.grip);
}

// The leftward acceleration that brings a car back to its path with no overshoot. It never closes
// faster than a third of the grip could stop it.
inline float homing_m_s2(float astray_m, float leftward_m_s, float speed_m_s, float grip_m_s2) {
  constexpr float closing_s = 0.6f;
  constexpr float settling_s = 0.28f;
  const float gap_m = std::abs(astray_m);
  const float wanted_m_s =
      std::min({gap_m / closing_s, std::sqrt(0.45f * grip_m_s2 * gap_m), 0.5f * speed_m_s});
  const float most_m_s2 = std::min(0.6f * grip_m_s2, 0.2f * square(speed_m_s));
  return std::clamp((std::copysign(wanted_m_s, -astray_m) - leftward_m_s) / settling_s, -most_m_s2,
                    most_m_s2);
}

}  // namespace lowbeam
