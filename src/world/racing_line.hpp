#pragma once

#include "world/course.hpp"

namespace lowbeam {

// Tapers the road's bounds where it narrows, and finds the line of least bending within them. Among
// traffic the line keeps to its own side.
void lay_racing_line(std::span<CoursePoint> points, bool among_traffic);

// Of the circle through three points, in 1/m; positive to the left.
inline float bend_through(Vec2 a, Vec2 b, Vec2 c) {
  const float sides = length_squared(b - a) * length_squared(c - b) * length_squared(c - a);
  return 2 * dot(c - b, left_of(b - a)) / std::sqrt(sides + 1e-6f);
}

}  // namespace lowbeam
