#pragma once

#include <array>
#include <initializer_list>

#include "core/math.hpp"

namespace lowbeam::coachwork {

// A short list of points that can be a constant.
class Knots {
 public:
  constexpr Knots() = default;
  constexpr Knots(std::initializer_list<Vec2> points) : count_(points.size()) {
    std::ranges::copy(points, points_.begin());
  }

  size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  const Vec2* begin() const { return points_.data(); }
  const Vec2* end() const { return begin() + count_; }
  Vec2 front() const { return points_[0]; }
  Vec2 back() const { return points_[count_ - 1]; }
  Vec2 operator[](size_t i) const { return points_[i]; }

 private:
  std::array<Vec2, 10> points_{};
  size_t count_ = 0;
};

// A function through (x, y) knots in rising order of x.
class Curve : public Knots {
 public:
  using Knots::Knots;

  // Smooth, and level beyond its ends.
  float operator()(float x) const {
    const size_t i = span_at(x);
    const Vec2 span = (*this)[i + 1] - (*this)[i];
    const float t = saturate((x - (*this)[i].x) / span.x);
    const float bulge = mix(slope(i) * span.x - span.y, span.y - slope(i + 1) * span.x, t);
    return (*this)[i].y + span.y * t + bulge * t * (1 - t);
  }

  // Straight from knot to knot, and on beyond its ends.
  float straight(float x) const {
    const size_t i = span_at(x);
    const Vec2 span = (*this)[i + 1] - (*this)[i];
    return (*this)[i].y + span.y * (x - (*this)[i].x) / span.x;
  }

 private:
  size_t span_at(float x) const {
    size_t i = 0;
    while (i + 2 < size() && x > (*this)[i + 1].x) ++i;
    return i;
  }

  float slope(size_t i) const {
    const Vec2 chord = (*this)[std::min(i + 1, size() - 1)] - (*this)[i == 0 ? 0 : i - 1];
    return chord.y / chord.x;
  }
};

}  // namespace lowbeam::coachwork
