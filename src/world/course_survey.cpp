#include "world/course_survey.hpp"

#include <algorithm>

#include "world/racing_line.hpp"

namespace lowbeam {
namespace {

// How far a car's middle may move from side to side.
float play_m(const CoursePoint& point) { return point.leftmost_m - point.rightmost_m; }

// Of the racing line, in 1/m, to either side.
float bend_of(const Course& course, size_t index) {
  const auto on_line = [&](size_t i) {
    const CoursePoint& point = course.points[std::min(i, course.points.size() - 1)];
    return point.at(point.line_m);
  };
  const size_t middle = std::max<size_t>(index, 2);
  return std::abs(bend_through(on_line(middle - 2), on_line(middle), on_line(middle + 2)));
}

// Junctions that overlap can leave a course with a fold or a step.
bool is_smooth_at(const Course& course, size_t index) {
  constexpr float tightest_m = 5.5f;
  constexpr float sharpest_change_of_grade = 0.15f;
  const CoursePoint& point = course.points[index];
  const Vec3 in = point.base - course.points[index - 1].base;
  const Vec3 out = course.points[index + 1].base - point.base;
  const auto grade_of = [](Vec3 stride) { return stride.y / length(on_map(stride)); };
  return dot(on_map(in), point.forward) > 0 && dot(on_map(out), point.forward) > 0 &&
         std::abs(grade_of(out) - grade_of(in)) < sharpest_change_of_grade &&
         bend_of(course, index) < 1 / tightest_m;
}

// A car's progress is that of the nearest point since its last gate, so it would jump.
bool meets_itself(const Course& course, uint32_t first, uint32_t last) {
  constexpr uint32_t apart = 10;  // points
  for (uint32_t i = first + apart; i <= last; ++i) {
    const CoursePoint& point = course.points[i];
    const CoursePoint& earlier = course.points[course.nearest_point(point.base, first, i - apart)];
    if (distance(earlier.middle(), point.middle()) < play_m(point) + 1.5f) return true;
  }
  return false;
}

float length_where(const Course& course, const auto& holds) {
  float length_m = 0;
  for (size_t i = 0; i < course.gates.back(); ++i) length_m += holds(i) ? course_spacing_m : 0;
  return length_m;
}

}  // namespace

bool is_drivable(const Course& course) {
  for (size_t i = 1; i <= course.gates.back() && i + 1 < course.points.size(); ++i) {
    if (!is_smooth_at(course, i)) return false;
  }
  uint32_t behind = 0;
  for (const uint32_t gate : course.gates) {
    if (meets_itself(course, behind - std::min(behind, 8U), gate)) return false;
    behind = gate;
  }
  return true;
}

bool has_grid(const Course& course, float length_m) {
  for (size_t i = 0; i <= course.point_at(length_m); ++i) {
    if (play_m(course.points[i]) < 2.9f || bend_of(course, i) > 0.025f) return false;
  }
  return true;
}

float passing_room_m(const Course& course) {
  return length_where(course, [&](size_t i) { return play_m(course.points[i]) >= 2.9f; });
}

float sliding_room_m(const Course& course) {
  return length_where(course, [&](size_t i) {
    const float bend = bend_of(course, i);
    return bend > 0.015f && bend < 0.06f;  // a tighter one is too slow
  });
}

}  // namespace lowbeam
