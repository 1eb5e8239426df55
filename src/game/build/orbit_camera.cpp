#include "game/build/orbit_camera.hpp"

#include "game/build/standing_things.hpp"
#include "snapshot/lens.hpp"

namespace lowbeam::build {
namespace {

constexpr float nearest_m = 18;
constexpr float furthest_m = 1100;
constexpr float fov_rad = 42 * degree;

// Of any roof within `berth_m` of a point, or else of the ground. The heights of listed buildings
// are guessed, which is near enough for a hand.
float skyline_height(const World& world, Vec2 point, float berth_m) {
  const float ground_m = visible_height(world, point);
  if (const Building* building = district_building_at(world, point, berth_m)) {
    return building->base_m + building->height_m;
  }
  const Built::Entry* entry = world.built->standing_at(point);
  return entry != nullptr ? ground_m + rough_height_of(*world.built, *entry) : ground_m;
}

}  // namespace

Vec3 Viewport::ray_through(Vec2 point) const {
  const Vec2 slope = (1.0f - point / size * 2.0f) * tangents_of(camera, size.x / size.y);
  return camera.pose.rotation * normalize(Vec3{slope, 1});
}

std::optional<Vec2> Viewport::project(Vec3 position) const {
  const Vec3 local = camera.pose.to_local(position);
  if (local.z < 1) return std::nullopt;
  return (1.0f - Vec2{local} / (tangents_of(camera, size.x / size.y) * local.z)) * size / 2.0f;
}

float Viewport::metres_per_point_at(Vec3 position) const {
  return distance(position, camera.pose.position) * 2 * tangents_of(camera, size.x / size.y).y /
         size.y;
}

std::optional<Vec3> Viewport::pick(const World& world, Vec2 point, bool stops_at_walls) const {
  const Vec3 ray = ray_through(point);
  const auto clearance_m = [&](float out_m) {
    const Vec3 there = camera.pose.position + ray * out_m;
    return there.y - (stops_at_walls ? skyline_height(world, on_map(there), 0)
                                     : visible_height(world, on_map(there)));
  };
  float above_m = 0;
  float below_m = 0;
  float gap_m = clearance_m(0);
  while (gap_m > 0) {
    if (below_m > max_sight_m) return std::nullopt;
    above_m = below_m;
    const float shortest_m = 0.5f + below_m * 0.004f;
    below_m += stops_at_walls ? 2 * shortest_m : std::max(gap_m * 0.6f, shortest_m);
    gap_m = clearance_m(below_m);
  }
  for (int i = 0; i < 8; ++i) {
    const float middle_m = (above_m + below_m) / 2;
    (clearance_m(middle_m) > 0 ? above_m : below_m) = middle_m;
  }
  return camera.pose.position + ray * below_m;
}

OrbitCamera::OrbitCamera(Vec3 focus, float yaw_rad, float distance_m)
    : focus_(focus), yaw_rad_(yaw_rad), distance_m_(distance_m) {}

// Where a ray meets the focus's level. Near the horizon a point would be worth kilometres, so rays
// there are bent down.
Vec2 OrbitCamera::level_point(Vec2 screen_size, Vec2 point) const {
  const Viewport view{camera(), screen_size};
  const Vec3 ray = view.ray_through(point);
  const Vec3 eye = view.camera.pose.position;
  return on_map(eye) + on_map(ray) * ((eye.y - focus_.y) / std::max(-ray.y, 0.15f));
}

void OrbitCamera::drag(Vec2 screen_size, Vec2 from, Vec2 to) {
  focus_ += at_height(level_point(screen_size, from) - level_point(screen_size, to), 0);
}

void OrbitCamera::carry(Vec2 screen_size, const std::array<Vec2, 2>& from,
                        const std::array<Vec2, 2>& to) {
  constexpr float closest = 12;  // points, within which the fingers' bearing is mostly noise
  const auto under = [&](const std::array<Vec2, 2>& points) {
    const Vec2 first = level_point(screen_size, points[0]);
    const Vec2 second = level_point(screen_size, points[1]);
    return std::pair{(first + second) / 2.0f, second - first};
  };
  const auto [middle, span] = under(from);
  if (std::min(distance(from[0], from[1]), distance(to[0], to[1])) > closest) {
    const Vec2 new_span = under(to).second;
    turn(yaw_of(span) - yaw_of(new_span), 0);
    distance_m_ = std::clamp(distance_m_ * length(span) / length(new_span), nearest_m, furthest_m);
  }
  focus_ += at_height(middle - under(to).first, 0);
}

void OrbitCamera::slide(Vec2 shares) {
  const Vec2 ahead = direction_of(yaw_rad_);
  focus_ += at_height((ahead * shares.y - left_of(ahead) * shares.x) * distance_m_, 0);
}

void OrbitCamera::turn(float yaw_rad, float pitch_rad) {
  yaw_rad_ = wrap_angle(yaw_rad_ + yaw_rad);
  pitch_rad_ = std::clamp(pitch_rad_ + pitch_rad, 14 * degree, 86 * degree);
}

void OrbitCamera::zoom(Vec2 screen_size, Vec2 point, float factor) {
  const Vec2 held = level_point(screen_size, point);
  distance_m_ = std::clamp(distance_m_ * factor, nearest_m, furthest_m);
  focus_ += at_height(held - level_point(screen_size, point), 0);
}

void OrbitCamera::ease_zoom(Vec2 point, float factor) {
  zoom_due_ += exact::log(factor);
  zoom_point_ = point;
}

void OrbitCamera::settle(const World& world, Vec2 screen_size, float dt_s) {
  constexpr float headroom_m = 6;
  const float zoom_now = zoom_due_ * lag_share(dt_s, 0.07f);
  zoom_due_ -= zoom_now;
  if (std::abs(zoom_now) > 1e-5f) zoom(screen_size, zoom_point_, exact::exp(zoom_now));
  const Vec2 spot = glm::clamp(on_map(focus_), world.file.size_m / -2.0f, world.file.size_m / 2.0f);
  focus_ = at_height(spot, mix(focus_.y, visible_height(world, spot), lag_share(dt_s, 0.3f)));
  const Vec3 eye = focus_ + boom();
  const float needed_m = std::max(0.0f, skyline_height(world, on_map(eye), 4) + headroom_m - eye.y);
  lift_m_ = mix(lift_m_, needed_m, lag_share(dt_s, needed_m > lift_m_ ? 0.05f : 0.5f));
}

Vec3 OrbitCamera::boom() const {
  return at_height(direction_of(yaw_rad_) * -exact::cos(pitch_rad_), exact::sin(pitch_rad_)) *
         distance_m_;
}

Camera OrbitCamera::camera() const {
  const Vec3 offset = boom() + up_axis * lift_m_;
  return {{focus_ + offset, facing(normalize(-offset))}, fov_rad};
}

}  // namespace lowbeam::build
