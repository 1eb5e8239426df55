#include "world/racing_line.hpp"

#include <ranges>

namespace lowbeam {
namespace {

void taper(auto&& points) {
  constexpr float widening_m = 0.2f;  // from one point to the next
  const CoursePoint* before = &points.front();
  for (CoursePoint& point : points) {
    point.leftmost_m = std::min(point.leftmost_m, before->leftmost_m + widening_m);
    point.rightmost_m = std::max(point.rightmost_m, before->rightmost_m - widening_m);
    before = &point;
  }
}

// Moves each point to where its bend is the mean of those `stride` points before and after.
void relax(std::span<CoursePoint> points, size_t stride, bool among_traffic) {
  constexpr float over_the_line_m = 0.5f;
  const auto on_line = [&](size_t i) { return points[i].at(points[i].line_m); };
  for (size_t i = 2 * stride; i + 2 * stride < points.size(); ++i) {
    CoursePoint& point = points[i];
    const Vec2 before = on_line(i - stride);
    const Vec2 after = on_line(i + stride);
    const Vec2 here = on_line(i);
    const float wanted = (bend_through(on_line(i - 2 * stride), before, here) +
                          bend_through(here, after, on_line(i + 2 * stride))) /
                         2;
    // A step to the left bends the line to the right, by twice its size over the two chords.
    const float excess = bend_through(before, here, after) - wanted;
    float line_m = point.line_m + 0.3f * excess * distance(before, here) * distance(here, after);
    if (among_traffic) {
      line_m = point.oncoming_m > 0 ? std::min(line_m, point.oncoming_m + over_the_line_m)
                                    : std::max(line_m, point.oncoming_m - over_the_line_m);
    }
    point.line_m = point.within_road(line_m);
  }
}

}  // namespace

void lay_racing_line(std::span<CoursePoint> points, bool among_traffic) {
  constexpr int passes = 24;
  taper(points);
  taper(std::views::reverse(points));
  for (const size_t stride : {8, 5, 3, 2, 1}) {
    for (int pass = 0; pass < passes; ++pass) relax(points, stride, among_traffic);
  }
}

}  // namespace lowbeam
