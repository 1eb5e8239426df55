#pragma once

#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// One round of Chaikin's smoothing, which doubles the points. An open line keeps its ends.
template <typename Point>
std::vector<Point> cut_corners(const std::vector<Point>& points, bool closed) {
  std::vector<Point> cut;
  if (!closed) cut.push_back(points.front());
  for (size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Point before = points[(i + points.size() - 1) % points.size()];
    cut.push_back(mix(before, points[i], 0.25f));
    cut.push_back(mix(before, points[i], 0.75f));
  }
  if (!closed) cut.push_back(points.back());
  return cut;
}

}  // namespace lowbeam
