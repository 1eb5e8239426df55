#include "game/camera_rig.hpp"

namespace lowbeam {
namespace {

Camera look_at(const Ground& ground, Vec3 eye, Vec3 target, float fov_rad) {
  constexpr float clearance_m = 0.6f;
  eye.y = std::max(eye.y, ground.height(on_map(eye)) + clearance_m);
  return {{eye, facing(target - eye)}, fov_rad};
}

}  // namespace

Camera CameraRig::chase(const CarSnapshot& car, const Simulation& simulation, float dt_s) {
  constexpr float behind_m = 6.1f;
  constexpr float above_m = 2.15f;
  constexpr float swing = 0.55f;  // how far it turns from the nose toward the direction of a slide
  constexpr float jump_m = 6;

  // After a reset there is nothing to ease from.
  const bool jumped =
      distance(car.pose.position, last_position_) > jump_m + length(car.velocity) * dt_s;
  last_position_ = car.pose.position;
  const auto lag = [&](float time_constant_s) {
    return jumped ? 1 : lag_share(dt_s, time_constant_s);
  };

  const Vec3 forward = car.pose.forward();
  const float nose_rad = yaw_of(on_map(forward));
  const float slide_rad =
      wrap_angle(yaw_of(on_map(car.velocity)) - nose_rad) * ease(1, 6, dot(car.velocity, forward));
  yaw_rad_ += wrap_angle(nose_rad + swing * slide_rad - yaw_rad_) * lag(0.16f);
  slope_ += (std::clamp(forward.y, -0.4f, 0.4f) - slope_) * lag(0.35f);
  speed_m_s_ += (length(car.velocity) - speed_m_s_) * lag(0.6f);
  height_m_ += (car.pose.position.y - height_m_) * lag(0.06f);

  const Vec3 along = at_height(direction_of(yaw_rad_), slope_);
  const Vec3 pivot = at_height(on_map(car.pose.position), height_m_ + 1.2f);
  const Vec3 boom = up_axis * (above_m - 1.2f) - along * behind_m;
  const std::optional<RayHit> hit =
      simulation.physics().cast_ray(pivot, normalize(boom), length(boom) + 0.4f);
  const float free_share = hit ? std::max(0.2f, (hit->distance_m - 0.4f) / length(boom)) : 1;
  boom_share_ += (free_share - boom_share_) * lag(free_share < boom_share_ ? 0.03f : 0.5f);

  const Vec3 eye = pivot + boom * boom_share_ + up_axis * (0.9f * (1 - boom_share_));
  return look_at(simulation.world().ground, eye, pivot + along * 6.0f + up_axis * 0.25f,
                 (56 + 9 * ease(5, 50, speed_m_s_)) * degree);
}

Camera CameraRig::follow(View view, const CarSnapshot& car, const Simulation& simulation,
                         float dt_s) {
  const Camera chasing = chase(car, simulation, dt_s);  // kept up to date, for switching back
  const auto from = [&](Vec3 eye, Vec3 target, float fov_degrees) {
    return look_at(simulation.world().ground, car.pose.to_world(eye), car.pose.to_world(target),
                   fov_degrees * degree);
  };
  switch (view) {
    case View::Chase:
      break;
    case View::Bonnet:
      return {car.pose.to_world(Pose{{0, 1.22f, 0.72f}, turn_about(left_axis, 0.02f)}),
              58 * degree};
    case View::Front:
      return from({3.7f, 0.95f, 5.8f}, {0, 0.75f, 0.3f}, 33);
    case View::Rear:
      return from({3.3f, 1.15f, -6.2f}, {-0.3f, 0.95f, 0.4f}, 36);
    case View::Side:
      return from({6.8f, 1.0f, 0.4f}, {0, 0.9f, 0.2f}, 36);
    case View::Verge:
      return from({5.5f, 1.3f, 24}, {0, 2.2f, 4}, 48);
    case View::Above:
      return from({4, 11, -17}, {0, 0, 14}, 55);
  }
  return chasing;
}

}  // namespace lowbeam
