#pragma once

#include <initializer_list>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// A smooth function through (x, y) knots in rising order of x, level beyond its ends.
class Curve {
 public:
  Curve(std::initializer_list<Vec2> knots) : knots_(knots) {}

  float operator()(float x) const {
    size_t i = 0;
    while (i + 2 < knots_.size() && x > knots_[i + 1].x) ++i;
    const Vec2 span = knots_[i + 1] - knots_[i];
    const float t = ramp(knots_[i].x, knots_[i + 1].x, x);
    const float bulge = mix(slope(i) * span.x - span.y, span.y - slope(i + 1) * span.x, t);
    return knots_[i].y + span.y * t + bulge * t * (1 - t);
  }

 private:
  float slope(size_t i) const {
    const Vec2 chord = knots_[std::min(i + 1, knots_.size() - 1)] - knots_[i == 0 ? 0 : i - 1];
    return chord.y / chord.x;
  }

  std::vector<Vec2> knots_;
};

}  // namespace lowbeam
