#include "mesh/car/region.hpp"

namespace lowbeam::coachwork {

Measure operator+(const Measure& a, const Measure& b) {
  return {a.of_position + b.of_position, a.of_blank + b.of_blank};
}

Measure operator-(const Measure& a, const Measure& b) { return a + -1 * b; }

Measure operator*(float scale, const Measure& measure) {
  return {measure.of_position * scale, measure.of_blank * scale};
}

float Region::operator()(const ShellPoint& point) const {
  float most = -1;
  for (const Measure& limit : limits) most = std::max(most, limit(point));
  return most;
}

Region Region::grown(float margin_m) const {
  Region region = *this;
  for (Measure& limit : region.limits) limit.of_position.w -= margin_m;
  return region;
}

Region Region::operator&(const Region& other) const {
  Region region = *this;
  region.limits.insert(region.limits.end(), other.limits.begin(), other.limits.end());
  return region;
}

Region Sheet::inside(const Knots& corners, float radius_m, float step_rad) const {
  const size_t count = corners.size();
  const auto side = [&](size_t i) { return corners[(i + 1) % count] - corners[i % count]; };
  const float winding = dot(left_of(side(0)), side(1)) < 0 ? 1 : -1;
  const auto outward = [&](size_t i) { return normalize(left_of(side(i))) * winding; };
  Region region;
  const auto add_edge = [&](Vec2 point, Vec2 out) {
    region.limits.push_back(out.x * across + out.y * up < dot(point, out));
  };
  for (size_t i = 0; i < count; ++i) add_edge(corners[i], outward(i));
  for (size_t i = 0; i < count && radius_m > 0; ++i) {
    const Vec2 before = outward(i + count - 1);
    const Vec2 after = outward(i);
    const Vec2 centre = corners[i] - (before + after) * (radius_m / (1 + dot(before, after)));
    const float turn = wrap_angle(yaw_of(after) - yaw_of(before));
    const int steps = static_cast<int>(std::ceil(std::abs(turn) / step_rad));
    for (int step = 1; step < steps; ++step) {
      const Vec2 out = direction_of(yaw_of(before) + turn * ratio(step, steps));
      add_edge(centre + out * radius_m, out);
    }
  }
  return region;
}

}  // namespace lowbeam::coachwork
