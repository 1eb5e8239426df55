#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "core/exact.hpp"

// Space is right-handed with y up. A thing's own frame has z forward and x to its left.
// A Vec2 on the map is (x, z).
namespace lowbeam {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Int2 = glm::ivec2;
using Quat = glm::quat;
using Mat4 = glm::mat4;
using glm::mix;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float degree = pi / 180;
inline constexpr float gravity_m_s2 = 9.81f;
inline constexpr float kmh_per_m_s = 3.6f;
inline constexpr Vec3 left_axis{1, 0, 0};
inline constexpr Vec3 up_axis{0, 1, 0};
inline constexpr Vec3 forward_axis{0, 0, 1};

constexpr float square(float x) { return x * x; }
constexpr float saturate(float x) { return std::clamp(x, 0.0f, 1.0f); }
constexpr float ratio(auto part, auto whole) {
  return static_cast<float>(part) / static_cast<float>(whole);
}

// 0 at `from`, 1 at `to`, clamped beyond. `from` may be the larger.
constexpr float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }
constexpr float ease(float from, float to, float x) {
  const float t = ramp(from, to, x);
  return t * t * (3.0f - 2.0f * t);
}

constexpr float move_toward(float value, float target, float max_change) {
  return value + std::clamp(target - value, -max_change, max_change);
}

// The share of a gap that a first-order lag closes in `dt_s`.
inline float lag_share(float dt_s, float time_constant_s) {
  return 1.0f - exact::exp(-dt_s / time_constant_s);
}

inline float wrap(float x, float period) { return x - period * std::floor(x / period); }
inline float wrap_angle(float radians) { return wrap(radians + pi, 2 * pi) - pi; }

inline float length_squared(auto vector) { return dot(vector, vector); }
inline Vec2 on_map(Vec3 point) { return {point.x, point.z}; }
inline Vec3 at_height(Vec2 point, float y) { return {point.x, y, point.y}; }
inline Vec2 left_of(Vec2 forward) { return {forward.y, -forward.x}; }
inline Int2 cell_of(Vec2 point, float cell_m) { return {glm::floor(point / cell_m)}; }

// Yaw is zero along +z and grows to the left.
inline float yaw_of(Vec2 forward) { return exact::atan2(forward.x, forward.y); }
inline Vec2 direction_of(float yaw) { return {exact::sin(yaw), exact::cos(yaw)}; }

inline Quat turn_about(Vec3 unit_axis, float radians) {
  return {exact::cos(radians / 2), unit_axis * exact::sin(radians / 2)};
}

// The rotation whose z is `forward` and whose x is level.
inline Quat facing(Vec3 forward) {
  return turn_about(up_axis, yaw_of(on_map(forward))) *
         turn_about(left_axis, exact::atan2(-forward.y, length(on_map(forward))));
}

struct Pose {
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};

  Vec3 to_world(Vec3 local) const { return position + rotation * local; }
  Vec3 to_local(Vec3 world) const { return conjugate(rotation) * (world - position); }
  Pose to_world(const Pose& local) const {
    return {to_world(local.position), rotation * local.rotation};
  }
  Vec3 left() const { return rotation * left_axis; }
  Vec3 up() const { return rotation * up_axis; }
  Vec3 forward() const { return rotation * forward_axis; }
};

// For poses a small turn apart, such as those of consecutive steps.
inline Pose blend(const Pose& a, const Pose& b, float t) {
  const Quat near_b = dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
  return {mix(a.position, b.position, t), normalize(a.rotation * (1 - t) + near_b * t)};
}

// A rectangle on the map, turned to any heading.
struct Rectangle {
  Vec2 centre{0};
  Vec2 forward{0, 1};
  Vec2 half_m{0};  // across, along

  // Negative inside.
  float edge_distance(Vec2 point) const {
    const Vec2 offset = point - centre;
    const Vec2 past = glm::abs(Vec2{dot(offset, left_of(forward)), dot(offset, forward)}) - half_m;
    return length(glm::max(past, 0.0f)) + std::min(std::max(past.x, past.y), 0.0f);
  }

  // How far it reaches from its centre along a unit direction.
  float reach(Vec2 direction) const {
    return half_m.x * std::abs(dot(direction, left_of(forward))) +
           half_m.y * std::abs(dot(direction, forward));
  }

  bool overlaps(const Rectangle& other) const {
    const auto touch_along = [&](Vec2 axis) {
      return std::abs(dot(other.centre - centre, axis)) < reach(axis) + other.reach(axis);
    };
    return touch_along(forward) && touch_along(left_of(forward)) && touch_along(other.forward) &&
           touch_along(left_of(other.forward));
  }
};

// Linear light from 0xRRGGBB as a colour picker shows it.
inline Vec3 colour_from_hex(uint32_t hex) {
  const auto channel = [hex](int shift) {
    return exact::pow(ratio(hex >> shift & 255, 255), 2.2f);
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace lowbeam
