#include "sim/car.hpp"

#include "sim/assists.hpp"
#include "world/footing.hpp"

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

// Ackermann geometry: the inner wheel turns further, so both roll about one centre. A bent wheel is
// knocked toe-out, and pulls the car its way.
float wheel_angle_rad(const CarSpec& spec, const Damage& damage, size_t wheel, float steer_rad) {
  constexpr float most_toe_rad = 0.035f;
  const float x = spec.shape.hub(wheel).x;
  const float toe_rad = std::copysign(most_toe_rad * damage.bend(wheel), x);
  if (wheel >= 2) return -0.4f * toe_rad;
  return steer_rad * (1 + steer_rad * x / spec.shape.wheelbase_m) + toe_rad;
}

// Where a wheel is lost, that corner drags on its brake disc.
Grip grip_at(const CarState& car, const CarSpec& spec, size_t wheel, Surface surface, float soak) {
  Grip grip = grip_of(surface, soak);
  const bool has_wheel = car.damage.has(wheel_panel(wheel));
  const float share =
      spec.axle(wheel).grip * (has_wheel ? 1 - 0.25f * car.damage.bend(wheel) : 0.4f);
  grip.peak *= share;
  grip.sliding *= share;
  grip.rolling_resistance += has_wheel ? 0.03f * car.damage.bend(wheel) : 0.25f;
  return grip;
}

WheelContact find_contact(const CarState& car, const CarSpec& spec, size_t wheel,
                          const Surroundings& around) {
  const Ground& ground = *around.ground;
  const Pose frame = frame_of(spec, car);
  const Vec3 down = -frame.up();
  const Vec3 start = frame.to_world(spec.shape.hub(wheel) + up_axis * ray_start_m);
  const float rest_m =
      ray_start_m + spec.shape.wheel_radius_m * (car.damage.has(wheel_panel(wheel)) ? 1 : 0.55f);
  const float reach_m = rest_m + full_droop_m(spec, wheel);

  // The ground is as good as a plane over a wheel's travel.
  const Vec3 tread = start + down * rest_m;
  const Vec2 spot = on_map(tread);
  const Footing below = footing_at(ground, tread);
  WheelContact contact{.normal = below.normal, .surface = below.surface};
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
      at_height(left_of(direction_of(wheel_angle_rad(spec, car.damage, wheel, car.steer_rad))), 0);
  contact.forward = normalize(cross(axle, contact.normal));
  const Vec3 velocity = car.body.velocity_at(contact.point);
  contact.rise_m_s = -dot(velocity, contact.normal);
  contact.tyre = {.grip = grip_at(car, spec, wheel, contact.surface, around.soak),
                  .load_n = 1,  // touching; the suspension says how hard
                  .rated_load_n = spec.mass_kg * gravity_m_s2 / 4,
                  .ground_speed_m_s = {dot(velocity, contact.forward),
                                       dot(velocity, cross(contact.normal, contact.forward))}};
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
std::array<Vec2, 4> roll_wheels(CarState& car, const CarSpec& spec, const Controls& controls,
                                const std::array<WheelContact, 4>& contacts, float dt_s) {
  const float radius_m = spec.shape.wheel_radius_m;
  const float wheel_dt_s = dt_s / wheel_steps;
  const float spin_per_n_m = wheel_dt_s / spec.wheel_inertia_kg_m2;
  const bool handbrake = controls.handbrake;
  const Assists& assists = controls.assists;
  const float boost = car.boosting != 0 ? spec.engine.boost_kw / spec.engine.power_kw : 0;
  const DriveDemand demand{
      car.throttle * (assists.traction ? traction_share(car, spec, contacts[2].tyre.grip) : 1),
      car.damage.health() * (1 + boost), handbrake, car.drift.side != 0};
  std::array<float, 4> steadying{};
  for (size_t i = 0; i < 4 && assists.stability && !handbrake; ++i) {
    steadying[i] = stability_brake(car, spec, i);
  }
  std::array<Vec2, 4> forces_n{};
  for (int step = 0; step < wheel_steps; ++step) {
    Vec4 spin_rad_s;
    for (int i = 0; i < 4; ++i) spin_rad_s[i] = car.wheels[i].spin_rad_s;
    const Vec4 drive_n_m = step_drivetrain(car.drivetrain, spec, demand, spin_rad_s, wheel_dt_s);
    for (int i = 0; i < 4; ++i) {
      WheelState& wheel = car.wheels[i];
      const TyreContact& tyre = contacts[i].tyre;
      const float tread_m_s = wheel.spin_rad_s * radius_m;
      const Vec2 force_n = step_tyre(wheel.tyre, tyre, tread_m_s, wheel_dt_s);
      forces_n[i] += force_n * Vec2{1, spec.side_grip} / static_cast<float>(wheel_steps);
      wheel.spin_rad_s += (drive_n_m[i] - force_n.x * radius_m) * spin_per_n_m;

      const float brake_n_m =
          spec.axle(i).brake_n_m *
              std::max(car.brake * (assists.anti_lock ? anti_lock_share(tyre, tread_m_s) : 1),
                       steadying[i]) +
          (handbrake && i >= 2 ? spec.handbrake_n_m : 0) +
          tyre.grip.rolling_resistance * tyre.load_n * radius_m;
      wheel.spin_rad_s = move_toward(wheel.spin_rad_s, 0, brake_n_m * spin_per_n_m);
      wheel.angle_rad = wrap_angle(wheel.angle_rad + wheel.spin_rad_s * wheel_dt_s);
    }
  }
  return forces_n;
}

// Notes what the tyres are doing, for sound, smoke and the driver's hands.
void feel_tyres(CarState& car, const CarSpec& spec, const std::array<WheelContact, 4>& contacts,
                const std::array<Vec2, 4>& forces_n) {
  car.steering_force = 0;
  for (size_t i = 0; i < 4; ++i) {
    const TyreContact& tyre = contacts[i].tyre;
    WheelState& wheel = car.wheels[i];
    const Vec2 rubbing_m_s =
        tyre.ground_speed_m_s - Vec2{wheel.spin_rad_s * spec.shape.wheel_radius_m, 0};
    const float gripping_m_s = tyre.grip.peak_slip.y * std::abs(tyre.ground_speed_m_s.x) + 0.3f;
    wheel.slide_m_s = tyre.load_n > 0 ? std::max(0.0f, length(rubbing_m_s) - gripping_m_s) : 0;
    wheel.contact = contacts[i].point;
    wheel.surface = static_cast<uint32_t>(contacts[i].surface);
    if (i >= 2) continue;
    // The force acts behind the steering axis, and less far behind as the tyre starts to slide,
    // which is why a wheel goes light before the car runs wide.
    const float trail = mix(1.0f, 0.45f, ramp(0.4f, 1.6f, std::abs(rubbing_m_s.y) / gripping_m_s));
    car.steering_force -= forces_n[i].y * trail / (1.6f * spec.load_at_rest_n(0));
  }
}

}  // namespace

CarState car_at(const CarSpec& spec, const Pose& frame, float speed_m_s) {
  CarState car{.body = {.pose = frame.to_world(Pose{spec.centre_of_mass}),
                        .velocity = frame.forward() * speed_m_s}};
  car.drivetrain = drivetrain_at(spec, speed_m_s);
  for (size_t i = 0; i < 4; ++i) {
    car.wheels[i] = {.load_n = spec.load_at_rest_n(i),
                     .spin_rad_s = speed_m_s / spec.shape.wheel_radius_m,
                     .contact = frame.to_world(spec.shape.hub(i) * Vec3{1, 0, 1})};
  }
  return car;
}

Pose frame_of(const CarSpec& spec, const CarState& car) {
  return car.body.pose.to_world(Pose{-spec.centre_of_mass});
}

Load step_car(CarState& car, const CarSpec& spec, const Controls& controls,
              const Surroundings& around, float dt_s) {
  apply_controls(car, spec, controls, dt_s);

  std::array<WheelContact, 4> contacts;
  for (size_t i = 0; i < 4; ++i) contacts[i] = find_contact(car, spec, i, around);
  car.wheels_on_asphalt = 0;
  for (size_t i = 0; i < 4; ++i) {
    contacts[i].tyre.load_n *= suspension_force_n(spec, i, contacts[i], contacts[i ^ 1].rise_m);
    car.wheels[i].load_n = contacts[i].tyre.load_n;
    car.wheels[i].rise_m = contacts[i].rise_m;
    car.wheels_on_asphalt += contacts[i].surface == Surface::Asphalt ? 1 : 0;
  }

  const std::array<Vec2, 4> tyre_forces_n = roll_wheels(car, spec, controls, contacts, dt_s);
  feel_tyres(car, spec, contacts, tyre_forces_n);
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
                  .high_beam = after.high_beam != 0,
                  .horn = after.horn != 0,
                  .boosting = after.boosting != 0,
                  .on_limiter = is_on_limiter(after.drivetrain, spec.engine),
                  .throttle = after.drivetrain.throttle,
                  .boost_left = spec.engine.boost_kw > 0 ? after.boost_left : -1,
                  .steering_force = std::clamp(after.steering_force, -1.0f, 1.0f)};
  for (size_t i = 0; i < 4; ++i) {
    const WheelState& from = before.wheels[i];
    const WheelState& to = after.wheels[i];
    car.wheels[i] = {
        std::min(mix(from.rise_m, to.rise_m, t), spec.bump_travel_m),
        wheel_angle_rad(spec, after.damage, i, mix(before.steer_rad, after.steer_rad, t)),
        from.angle_rad + wrap_angle(to.angle_rad - from.angle_rad) * t,
        to.load_n > 0,
        static_cast<Surface>(to.surface),
        mix(from.contact, to.contact, t),
        to.slide_m_s};
  }
  return car;
}

}  // namespace lowbeam
