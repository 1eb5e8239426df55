#include "game/camera_rig.hpp"

#include "snapshot/lens.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr float orbit_s = 24;
constexpr float clearance_m = 0.6f;  // the corners of the near plane reach this far from the eye

// Half the hull's width, and all its height, and half its length.
Vec3 extent_of(const CarShape& shape) {
  Vec3 extent_m{0};
  for (const Vec3 corner : shape.hull) extent_m = glm::max(extent_m, abs(corner));
  return extent_m;
}

// The share of `boom` that is free. Rays to either side and above keep the eye off a wall that the
// boom only runs beside.
float free_share(const RigidWorld& physics, Vec3 pivot, Vec3 boom) {
  const Vec3 side = normalize(cross(boom, up_axis));
  float share = 1;
  for (const Vec3 aside : {Vec3{0}, side, -side, up_axis}) {
    const Vec3 ray = boom + aside * clearance_m;
    if (const std::optional<RayHit> hit =
            physics.cast_ray(pivot, normalize(ray), length(ray) + clearance_m)) {
      share = std::min(share, (hit->distance_m - clearance_m) / length(ray));
    }
  }
  return std::max(share, 0.05f);
}

// Over the floor of the car's own level, which may be a deck or a tunnel's.
Camera look_at(const Ground& ground, const CarSnapshot& car, Vec3 eye, Vec3 target,
               float fov_degrees) {
  const float floor_m = footing_height(ground, {eye.x, car.pose.position.y + 1, eye.z});
  eye.y = std::max(eye.y, floor_m + clearance_m);
  return {{eye, facing(target - eye)}, fov_degrees * degree};
}

}  // namespace

Camera view_of_car(const Simulation& simulation, const CarSnapshot& car, const CarView& view) {
  const Vec3 extent_m = extent_of(simulation.car_spec().shape);
  const Vec3 middle = car.pose.to_world(up_axis * (extent_m.y / 2));
  const Vec2 outward = direction_of(yaw_of(on_map(car.pose.forward())) + view.bearing_rad);
  const Vec3 boom = at_height(outward * exact::cos(view.rise_rad), exact::sin(view.rise_rad)) *
                    (view.distance_m * (extent_m.z + extent_m.y) / 3.5f);
  const Vec3 eye =
      middle + boom * std::max(0.4f, free_share(simulation.physics(), middle + up_axis, boom));
  Camera camera = look_at(simulation.world().ground, car, eye, middle, view.fov_rad / degree);
  const Vec2 aside = (2.0f * view.place - 1.0f) * tangents_of(camera, view.aspect);
  camera.pose.rotation = facing(camera.pose.rotation * Vec3{aside, 1});
  return camera;
}

void CameraRig::track(const CarSnapshot& car, std::span<const Event> events, float dt_s) {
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
  // It hangs back from a car that is tumbling.
  const float turning_s = mix(1.2f, 0.16f, ramp(0.5f, 0.85f, car.pose.up().y));
  yaw_rad_ += wrap_angle(nose_rad + swing * slide_rad - yaw_rad_) * lag(turning_s);
  slope_ += (std::clamp(forward.y, -0.4f, 0.4f) - slope_) * lag(0.35f);
  height_m_ += (car.pose.position.y - height_m_) * lag(0.06f);
  const float wanted_rad =
      (9 * ease(5, 50, length(car.velocity)) + (car.boosting ? 7.0f : 0)) * degree;
  widening_rad_ += (wanted_rad - widening_rad_) * lag(0.6f);
  if (jumped) boom_share_ = 1;

  shake_rad_ -= shake_rad_ * lag(0.22f);
  for (const Event& event : events) {
    if (event.kind == EventKind::Blow) {
      shake_rad_ = std::max(shake_rad_, 1.6f * degree * ramp(1, 14, event.speed_m_s));
    }
  }
  clock_s_ = wrap(clock_s_ + dt_s, orbit_s);
}

// It comes in at once when a wall is in the way, and goes back out gently.
Camera CameraRig::on_boom(const CarSnapshot& car, const Simulation& simulation, Vec3 boom,
                          Vec3 ahead, float dt_s) {
  const Vec3 pivot =
      at_height(on_map(car.pose.position), height_m_ + extent_of(simulation.car_spec().shape).y);
  const float share = free_share(simulation.physics(), pivot, boom);
  boom_share_ = std::min(share, mix(boom_share_, share, lag_share(dt_s, 0.5f)));
  const Vec3 eye = pivot + boom * boom_share_ + up_axis * (0.75f * (1 - boom_share_));
  return look_at(simulation.world().ground, car, eye, pivot + ahead, 56);
}

Camera CameraRig::place(View view, const CarSnapshot& car, const Simulation& simulation,
                        float dt_s) {
  const CarShape& shape = simulation.car_spec().shape;
  const Vec3 extent_m = extent_of(shape);
  const float size = (extent_m.z + extent_m.y) / 3.5f;  // 1 for the coupe
  const Vec3 along = at_height(direction_of(yaw_rad_), slope_);
  const auto behind = [&](float back_m, float up_m) {
    return on_boom(car, simulation, (up_axis * up_m - along * back_m) * size,
                   along * 6.0f + up_axis * 0.45f, dt_s);
  };
  const auto from = [&](Vec3 eye, Vec3 target, float fov_degrees) {
    return look_at(simulation.world().ground, car, car.pose.to_world(eye * size),
                   car.pose.to_world(target * size), fov_degrees);
  };
  switch (view) {
    case View::Chase:
      break;
    case View::Far:
      return behind(9.2f, 2.1f);
    case View::Bonnet:
      return {car.pose.to_world(Pose{shape.bonnet_eye, turn_about(left_axis, 0.02f)}), 58 * degree};
    case View::Bumper: {
      // It backs into the car as a wall comes near, rather than look through it.
      const Vec3 middle = car.pose.to_world(up_axis * (shape.headlamp.y + 0.08f));
      const Vec3 nose = car.pose.forward() * (extent_m.z + 0.05f);
      return {{middle + nose * free_share(simulation.physics(), middle, nose), car.pose.rotation},
              60 * degree};
    }
    case View::Orbit: {
      const Vec2 outward = -direction_of(yaw_rad_ + 2 * pi * clock_s_ / orbit_s);
      return on_boom(car, simulation, at_height(outward * 5.8f, 0.45f) * size,
                     up_axis * (-0.4f * extent_m.y), dt_s);
    }
    case View::Showroom: {  // high in the picture, to leave room for a menu
      const Vec3 boom = car.pose.rotation * Vec3{4.3f, 0.15f, 5.6f} * size;
      boom_share_ = 1;
      Camera camera =
          on_boom(car, simulation, boom, up_axis * -(0.5f * extent_m.y + 0.75f * size), dt_s);
      camera.fov_rad = 40 * degree;
      return camera;
    }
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
  return behind(6.4f, 0.85f);
}

Camera CameraRig::follow(CameraChoice choice, const CarSnapshot& car, std::span<const Event> events,
                         const Simulation& simulation, float dt_s) {
  track(car, events, dt_s);
  Camera camera = place(choice.view, car, simulation, dt_s);
  if (choice.steady) {
    camera.pose.rotation = facing(camera.pose.forward());
  } else if (choice.view < View::Orbit) {
    const Vec3 wobble{exact::sin(61 * clock_s_), exact::sin(47 * clock_s_),
                      exact::sin(37 * clock_s_)};
    camera.pose.rotation = normalize(camera.pose.rotation * Quat{1, wobble * (shake_rad_ / 2)});
    camera.fov_rad += widening_rad_;
  }
  return camera;
}

}  // namespace lowbeam
