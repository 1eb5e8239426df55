#include "sim/traffic/paths.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr float cornering_m_s2 = 3;
constexpr float easing_m_s2 = 1.6f;
constexpr float crawl_m_s = 2.2f;

// How far a cubic's handles reach. Where the two headings cross, it is close to a circular arc.
Vec2 handle_lengths(const Spot& from, const Spot& to) {
  const Vec2 chord = on_map(to.position - from.position);
  const Vec2 in = on_map(from.forward);
  const Vec2 out = on_map(to.forward);
  const float sine = dot(in, left_of(out));
  if (std::abs(sine) > 0.3f) {
    const Vec2 to_corner = Vec2{dot(chord, left_of(out)), -dot(chord, left_of(in))} / sine;
    if (std::min(to_corner.x, to_corner.y) > 0 &&
        std::max(to_corner.x, to_corner.y) < 1.2f * length(chord)) {
      return to_corner * 0.57f;
    }
  }
  constexpr float turning_round_m = 5;
  return Vec2{dot(in, out) > 0 ? length(chord) / 3
                               : std::max(length(chord) * 0.7f, turning_round_m)};
}

}  // namespace

void Paths::add(Vec3 position, float bank) {
  const bool is_first = points_.size() == finished_points_;
  // Never zero, so that every piece has a length to divide by.
  const float step_m = is_first ? 0 : std::max(distance(position, points_.back().position), 0.01f);
  points_.push_back({position, bank, is_first ? 0 : points_.back().along_m + step_m});
}

void Paths::add_curve(const Spot& from, const Spot& to) {
  const Vec3 chord = to.position - from.position;
  const float length_m = length(chord);
  if (length_m < 0.3f) return;
  const float bend =
      distance(chord / length_m, from.forward) + distance(chord / length_m, to.forward);
  // Enough pieces to keep within about 4 cm of the curve, and each corner gentle.
  const int pieces = 1 + static_cast<int>(std::max(std::sqrt(3 * bend * length_m), bend * 6));
  const Vec2 handles_m = handle_lengths(from, to);
  const Vec3 first = from.position + from.forward * handles_m.x;
  const Vec3 second = to.position - to.forward * handles_m.y;
  for (int i = 1; i <= pieces; ++i) {
    const float t = ratio(i, pieces);
    const Vec3 middle = mix(first, second, t);
    add(mix(mix(mix(from.position, first, t), middle, t),
            mix(middle, mix(second, to.position, t), t), t),
        mix(from.bank, to.bank, t));
  }
}

Path Paths::finish(float limit_m_s) {
  const std::span points = std::span(points_).subspan(finished_points_);
  const Path path{finished_points_, static_cast<uint32_t>(points.size()), points.back().along_m,
                  limit_m_s};
  finished_points_ += path.point_count;
  points.back().speed_m_s = limit_m_s;
  for (size_t i = points.size() - 1; i-- > 0;) {
    const float ahead_m = points[i + 1].along_m - points[i].along_m;
    float squared = square(points[i + 1].speed_m_s) + 2 * easing_m_s2 * ahead_m;
    if (i > 0) {
      const float behind_m = points[i].along_m - points[i - 1].along_m;
      const float corner = length(on_map((points[i + 1].position - points[i].position) / ahead_m -
                                         (points[i].position - points[i - 1].position) / behind_m));
      squared = std::min(squared, cornering_m_s2 * (ahead_m + behind_m) / (2 * corner + 1e-6f));
    }
    points[i].speed_m_s = std::min(std::max(std::sqrt(squared), crawl_m_s), limit_m_s);
  }
  return path;
}

const PathPoint* Paths::point_after(const Path& path, float along_m) const {
  const PathPoint* first = &points_[path.first_point];
  return std::ranges::lower_bound(first + 1, first + path.point_count - 1, along_m, {},
                                  &PathPoint::along_m);
}

Spot Paths::spot(const Path& path, float along_m) const {
  const PathPoint* to = point_after(path, along_m);
  const PathPoint* from = to - 1;
  const float per_m = 1 / (to->along_m - from->along_m);
  const Vec3 forward = (to->position - from->position) * per_m;
  const float past_m = along_m - from->along_m;
  return {from->position + forward * past_m, forward,
          mix(from->bank, to->bank, saturate(past_m * per_m))};
}

float Paths::speed_m_s(const Path& path, float along_m) const {
  const PathPoint* next = point_after(path, along_m);
  const float ahead_m = std::max(0.0f, next->along_m - along_m);
  return std::min(path.limit_m_s, std::sqrt(square(next->speed_m_s) + 2 * easing_m_s2 * ahead_m));
}

float Paths::level_with(const Path& path, float along_m, const Path& other, bool reversed) const {
  const PathPoint* to = point_after(path, along_m);
  const auto index = static_cast<size_t>(to - &points_[path.first_point]);
  const auto beside = [&](size_t i) {
    return points(other)[reversed ? other.point_count - 1 - i : i].along_m;
  };
  return mix(beside(index - 1), beside(index), ramp((to - 1)->along_m, to->along_m, along_m));
}

}  // namespace lowbeam
