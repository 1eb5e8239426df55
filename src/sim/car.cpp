#include "sim/car.hpp"

#include "sim/assists.hpp"

namespace lowbeam {
namespace {

constexpr float ray_start_m = 0.25f;  // above the hub
// A light wheel on a stiff tyre rings at about 25 Hz, too fast for the body's step.
constexpr int wheel_steps = 4;

struct WheelContact {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};
  Vec3 forward{0, 0, 1};
  Surface surface = Surface::Asphalt;
  float rise_m = 0;
  float rise_m_s = 0;
  TyreContact tyre{grip_of(Surface::Asphalt, 0)};
};

float full_droop_m(const CarSpec& spec, size_t wheel) {
  return spec.load_at_rest_n(wheel) / spec.axle(wheel).spring_n_m;
}

// Ackermann geometry: the inner wheel turns further, so both roll about one centre.
float wheel_angle_rad(const CarSpec& spec, size_t wheel, float steer_rad) {
  if (wheel >= 2) return 0;
  return steer_rad * (1 + steer_rad * spec.shape.hub(wheel).x / spec.shape.wheelbase_m);
}

WheelContact find_contact(const CarState& car, const CarSpec& spec, size_t wheel,
                          const Surroundings& around) {
  const Ground& ground = *around.ground;
  const Pose frame = frame_of(spec, car);
  const Vec3 down = -frame.up();
  const Vec3 start = frame.to_world(spec.shape.hub(wheel) + up_axis * ray_start_m);
  const float rest_m = ray_start_m + spec.shape.wheel_radius_m;
  const float reach_m = rest_m + full_droop_m(spec, wheel);

  // The ground is as good as a plane over a wheel's travel.
  const Vec2 spot = on_map(start + down * rest_m);
  const GroundPoint below = ground.at(spot);
  WheelContact contact{.normal = ground.normal(spot, below.height_m),
                       .surface = ground.surface(below)};
  const float squareness = -dot(down, contact.normal);
  float distance_m = reach_m;
  if (squareness > 0.3f) {
    distance_m = std::clamp(
        dot(start - at_height(spot, below.height_m), contact.normal) / squareness, 0.0f, reach_m);
  }
  const std::optional<RayHit> hit = around.obstacles->cast_ray(start, down, reach_m);
  if (hit && hit->distance_m < distance_m && dot(hit->normal, down) < -0.5f) {
    distance_m = hit->distance_m;
    contact.normal = hit->normal;
    contact.surface = Surface::Asphalt;
  }
  contact.point = start + down * distance_m;
  contact.rise_m = rest_m - distance_m;
  if (distance_m >= reach_m) return contact;

  const Vec3 axle =
      frame.rotation *
      at_height(left_of(direction_of(wheel_angle_rad(spec, wheel, car.steer_rad))), 0);
  contact.forward = normalize(cross(axle, contact.normal));
  const Vec3 velocity = car.body.velocity_at(contact.point);
  contact.rise_m_s = -dot(velocity, contact.normal);
  contact.tyre = {.grip = grip_of(contact.surface, around.soak),
                  .load_n = 1,  // touching; the suspension says how hard
                  .rated_load_n = spec.mass_kg * gravity_m_s2 / 4,
                  .ground_speed_m_s = {dot(velocity, contact.forward),
                                       dot(velocity, cross(contact.normal, contact.forward))}};
  contact.tyre.grip.peak *= spec.axle(wheel).grip;
  contact.tyre.grip.sliding *= spec.axle(wheel).grip;
  return contact;
}

float suspension_force_n(const CarSpec& spec, size_t wheel, const WheelContact& contact,
                         float opposite_rise_m) {
  constexpr float bump_stop_n_m = 250'000;
  constexpr float most_loads = 8;  // beyond this the chassis is on the ground and takes the rest
  const AxleSpec& axle = spec.axle(wheel);
  // The stop gives little back, as rubber does, so a hard landing does not bounce.
  const float stop_m = std::clamp(contact.rise_m - spec.bump_travel_m, 0.0f, 0.05f);
  const float force_n =
      spec.load_at_rest_n(wheel) + axle.spring_n_m * contact.rise_m +
      axle.anti_roll_n_m * (contact.rise_m - opposite_rise_m) +
      axle.damper_n_s_m * contact.rise_m_s * (contact.rise_m_s > 0 ? 0.85f : 1.25f) +
      bump_stop_n_m * stop_m * ramp(-0.3f, 0.2f, contact.rise_m_s);
  return std::clamp(force_n, 0.0f, most_loads * spec.load_at_rest_n(wheel));
}

// Spins the wheels and the engine through one step of the body. Returns each tyre's mean force.
std::array<Vec2, 4> roll_wheels(CarState& car, const CarSpec& spec, bool handbrake,
                                const std::array<WheelContact, 4>& contacts, float dt_s) {
  const float radius_m = spec.shape.wheel_radius_m;
  const float wheel_dt_s = dt_s / wheel_steps;
  const float spin_per_n_m = wheel_dt_s / spec.wheel_inertia_kg_m2;
  const DriveDemand demand{car.throttle * traction_share(car, spec, contacts[2].tyre.grip),
                           handbrake};
  std::array<float, 4> steadying{};
  for (size_t i = 0; i < 4; ++i) steadying[i] = handbrake ? 0 : stability_brake(car, spec, i);
  std::array<Vec2, 4> forces_n{};
  for (int step = 0; step < wheel_steps; ++step) {
    const Vec2 drive_n_m =
        step_drivetrain(car.drivetrain, spec, demand,
                        {car.wheels[2].spin_rad_s, car.wheels[3].spin_rad_s}, wheel_dt_s);
    const std::array<float, 4> wheel_drive_n_m{0, 0, drive_n_m.x, drive_n_m.y};
    for (size_t i = 0; i < 4; ++i) {
      WheelState& wheel = car.wheels[i];
      const TyreContact& tyre = contacts[i].tyre;
      const float tread_m_s = wheel.spin_rad_s * radius_m;
      const Vec2 force_n = step_tyre(wheel.tyre, tyre, tread_m_s, wheel_dt_s);
      forces_n[i] += force_n / static_cast<float>(wheel_steps);
      wheel.spin_rad_s += (wheel_drive_n_m[i] - force_n.x * radius_m) * spin_per_n_m;

      const float brake_n_m =
          spec.axle(i).brake_n_m *
              std::max(car.brake * anti_lock_share(tyre, tread_m_s), steadying[i]) +
          (handbrake && i >= 2 ? spec.handbrake_n_m : 0) +
          tyre.grip.rolling_resistance * tyre.load_n * radius_m;
      wheel.spin_rad_s = move_toward(wheel.spin_rad_s, 0, brake_n_m * spin_per_n_m);
      wheel.angle_rad = wrap_angle(wheel.angle_rad + wheel.spin_rad_s * wheel_dt_s);
    }
  }
  return forces_n;
}

}  // namespace

CarState car_at(const CarSpec& spec, const Pose& frame, float speed_m_s) {
  CarState car{.body = {.pose = frame.to_world(Pose{spec.centre_of_mass}),
                        .velocity = frame.forward() * speed_m_s}};
  car.drivetrain.engine_rad_s = spec.engine.idle_rpm / rpm_per_rad_s;
  for (WheelState& wheel : car.wheels) wheel.spin_rad_s = speed_m_s / spec.shape.wheel_radius_m;
  return car;
}

Pose frame_of(const CarSpec& spec, const CarState& car) {
  return car.body.pose.to_world(Pose{-spec.centre_of_mass});
}

Load step_car(CarState& car, const CarSpec& spec, const Controls& controls,
              const Surroundings& around, float dt_s) {
  apply_controls(car, spec, controls, dt_s);
  choose_gear(car.drivetrain, spec, car.local_velocity().z, car.throttle, dt_s);

  std::array<WheelContact, 4> contacts;
  for (size_t i = 0; i < 4; ++i) contacts[i] = find_contact(car, spec, i, around);
  car.wheels_on_asphalt = 0;
  for (size_t i = 0; i < 4; ++i) {
    contacts[i].tyre.load_n *= suspension_force_n(spec, i, contacts[i], contacts[i ^ 1].rise_m);
    car.wheels[i].load_n = contacts[i].tyre.load_n;
    car.wheels[i].rise_m = contacts[i].rise_m;
    car.wheels_on_asphalt += contacts[i].surface == Surface::Asphalt ? 1 : 0;
  }

  const std::array<Vec2, 4> tyre_forces_n =
      roll_wheels(car, spec, controls.handbrake, contacts, dt_s);
  Load load{.force_n = car.body.velocity *
                       (-0.5f * air_kg_m3 * spec.drag_area_m2 * length(car.body.velocity))};
  for (size_t i = 0; i < 4; ++i) {
    const WheelContact& contact = contacts[i];
    load.add(contact.normal * contact.tyre.load_n + contact.forward * tyre_forces_n[i].x +
                 cross(contact.normal, contact.forward) * tyre_forces_n[i].y,
             contact.point - car.body.pose.position);
  }
  return load;
}

CarSnapshot snapshot_of(const CarSpec& spec, const CarState& before, const CarState& after,
                        float t) {
  CarSnapshot car{.pose = blend(frame_of(spec, before), frame_of(spec, after), t),
                  .velocity = mix(before.body.velocity, after.body.velocity, t),
                  .engine_rpm = after.drivetrain.engine_rad_s * rpm_per_rad_s,
                  .redline_rpm = spec.engine.redline_rpm,
                  .gear = after.drivetrain.gear,
                  .braking = after.brake > 0.05f,
                  .high_beam = after.high_beam != 0};
  for (size_t i = 0; i < 4; ++i) {
    const WheelState& from = before.wheels[i];
    const WheelState& to = after.wheels[i];
    car.wheels[i] = {std::min(mix(from.rise_m, to.rise_m, t), spec.bump_travel_m),
                     wheel_angle_rad(spec, i, mix(before.steer_rad, after.steer_rad, t)),
                     from.angle_rad + wrap_angle(to.angle_rad - from.angle_rad) * t};
  }
  return car;
}

}  // namespace lowbeam
