#include "sim/assists.hpp"

namespace lowbeam {
namespace {

constexpr float stopped_m_s = 0.6f;

float excess(float value, float limit) { return value - std::clamp(value, -limit, limit); }

// The angle from the nose to the direction of travel of a point `ahead_m` of the centre of mass.
float drift_rad(const CarState& car, float ahead_m) {
  const Vec3 velocity = car.local_velocity();
  const float sideways_m_s = velocity.x + dot(car.body.spin_rad_s, car.body.pose.up()) * ahead_m;
  return exact::atan2(sideways_m_s, std::abs(velocity.z)) * ease(2, 7, velocity.z);
}

// The handbrake starts one. It lasts while the throttle is down, the steering is not the other way,
// and the tail stays out.
void follow_drift(CarState& car, const CarSpec& spec, const Controls& controls, float dt_s) {
  constexpr float foresight_s = 0.3f;
  Drift& drift = car.drift;
  const float slide_rad = -drift_rad(car, 0);
  const bool can = controls.assists.counter_steer && !controls.direct_steering &&
                   spec.drive_share(2) > 0 && car.local_velocity().z > 6;
  if (can && controls.handbrake && drift.side == 0 && std::abs(slide_rad) > 8 * degree) {
    drift = {std::copysign(1.0f, slide_rad), std::abs(slide_rad)};
  }
  const float angle_rad = slide_rad * drift.side;
  const float inward = car.steering * drift.side;
  if (!can || angle_rad < 6 * degree || inward < -0.6f ||
      (car.throttle < 0.1f && controls.throttle < 0.1f && !controls.handbrake)) {
    drift = {};
    return;
  }
  const float wanted_rad = mix(4.0f, 28.0f, ramp(-0.3f, 1, inward)) * degree;
  drift.excess_rad = angle_rad + foresight_s * (angle_rad - drift.angle_rad) / dt_s - wanted_rad;
  drift.angle_rad = angle_rad;
}

// What the front wheels add by themselves to catch a slide.
float counter_steer_rad(const CarState& car, const CarSpec& spec) {
  const float speed_m_s = length(car.body.velocity);
  // Once the tail is out the wheels swing toward the slide, as castor makes real ones do.
  constexpr float gripping_rad = 0.05f;
  const float tail_rad = drift_rad(car, -spec.shape.wheelbase_m / 2);
  const float catch_rad = 0.85f * excess(tail_rad, gripping_rad);
  // Turning faster than the tyres can bend its path means that a slide is on its way.
  constexpr float anticipation_s = 0.16f;
  const float sustainable_rad_s = gravity_m_s2 / (speed_m_s + 0.1f);
  const float damping_rad =
      -anticipation_s * excess(dot(car.body.spin_rad_s, car.body.pose.up()), sustainable_rad_s);
  return catch_rad + damping_rad;
}

void apply_steering(CarState& car, const CarSpec& spec, const Controls& controls, float dt_s) {
  const float control = std::clamp(controls.steer, -1.0f, 1.0f);
  const float speed_m_s = length(car.body.velocity);
  const bool unwinding = (control - car.steering) * car.steering < 0;
  const float per_second = unwinding ? 7 : mix(4.5f, 2.6f, ramp(5, 35, speed_m_s));
  car.steering =
      controls.direct_steering ? control : move_toward(car.steering, control, per_second * dt_s);

  float range_rad =
      controls.direct_steering ? spec.steering_lock_rad : steering_range_rad(spec, speed_m_s);
  float help_rad = 0;
  if (const Drift& drift = car.drift; drift.side != 0) {
    range_rad = 0;
    help_rad = -drift.side * (0.6f * drift.angle_rad + 1.5f * drift.excess_rad);
  } else if (controls.assists.counter_steer && !controls.direct_steering) {
    help_rad = counter_steer_rad(car, spec);
  } else if (!controls.direct_steering) {
    // A driver who catches slides unaided needs the lock to do it with.
    range_rad += std::max(0.0f, 1.2f * drift_rad(car, -spec.shape.wheelbase_m / 2) *
                                    std::copysign(1.0f, car.steering));
  }
  car.steer_rad = std::clamp(car.steering * range_rad + help_rad, -spec.steering_lock_rad,
                             spec.steering_lock_rad);
}

// With automatic gears the brake, held at rest, becomes the throttle in reverse.
void choose_direction(CarState& car, const Controls& controls) {
  const float speed_m_s = car.local_velocity().z;
  int32_t& gear = car.drivetrain.gear;
  if (gear > 0 && speed_m_s < stopped_m_s && controls.brake > 0.05f && controls.throttle < 0.05f &&
      !controls.handbrake) {
    gear = -1;
  } else if (gear < 0 && speed_m_s > -stopped_m_s && controls.throttle > 0.05f) {
    gear = 1;
  }
}

void apply_pedals(CarState& car, const CarSpec& spec, const Controls& controls, float dt_s) {
  constexpr float top_reverse_m_s = 11;
  const float speed_m_s = car.local_velocity().z;
  const bool reversing = car.drivetrain.gear < 0;
  const bool swapped = reversing && !controls.manual_gears;
  float go = saturate(swapped ? controls.brake : controls.throttle);
  go *= reversing ? 0.6f * ramp(top_reverse_m_s, top_reverse_m_s - 3, -speed_m_s)
                  : saturate(spec.top_speed_m_s + 0.5f - speed_m_s);
  float stop = saturate(swapped ? controls.throttle : controls.brake);
  if (go == 0 && length(car.body.velocity) < stopped_m_s) stop = 1;  // holds the car on a hill
  car.throttle = move_toward(car.throttle, go, 6 * dt_s);
  car.brake = move_toward(car.brake, stop, 10 * dt_s);
}

void apply_boost(CarState& car, const CarSpec& spec, bool wanted, float dt_s) {
  constexpr float lasts_s = 4;
  constexpr float refills_s = 24;
  // An empty bottle must refill a little first, or a held button would stutter.
  const bool ready = car.boost_left > (car.boosting != 0 ? 0 : 0.2f);
  const bool boosting =
      wanted && ready && spec.engine.boost_kw > 0 && car.throttle > 0.5f && car.drivetrain.gear > 0;
  car.boosting = boosting ? 1 : 0;
  car.boost_left = saturate(car.boost_left + (boosting ? -dt_s / lasts_s : dt_s / refills_s));
}

}  // namespace

float steering_range_rad(const CarSpec& spec, float speed_m_s) {
  const float cornering_m_s2 = 10.5f * spec.front.grip * spec.side_grip;
  constexpr float understeer_rad = 0.06f;
  const float geometric_rad = spec.shape.wheelbase_m * cornering_m_s2 / (square(speed_m_s) + 1);
  return std::min(spec.steering_lock_rad, geometric_rad + understeer_rad);
}

void apply_controls(CarState& car, const CarSpec& spec, const Controls& controls, float dt_s) {
  follow_drift(car, spec, controls, dt_s);
  apply_steering(car, spec, controls, dt_s);
  const float speed_m_s = car.local_velocity().z;
  if (!controls.manual_gears) {
    choose_direction(car, controls);
    choose_gear(car.drivetrain, spec, speed_m_s, car.throttle);
  } else if (controls.shift != 0) {
    shift_gear(car.drivetrain, spec, speed_m_s, controls.shift > 0 ? 1 : -1);
  }
  apply_pedals(car, spec, controls, dt_s);
  apply_boost(car, spec, controls.boost, dt_s);
  car.high_beam = controls.high_beam ? 1 : 0;
  car.horn = controls.horn ? 1 : 0;
}

float traction_share(const CarState& car, const CarSpec& spec, const Grip& grip) {
  if (car.drift.side != 0) return saturate(0.75f - 2 * car.drift.excess_rad);
  const float speed_m_s = std::abs(car.local_velocity().z);
  float spin_rad_s = 0;
  for (size_t i = 0; i < 4; ++i) spin_rad_s += car.wheels[i].spin_rad_s * spec.drive_share(i);
  const float tread_m_s = std::abs(spin_rad_s) * spec.shape.wheel_radius_m;
  const float slip = (tread_m_s - speed_m_s) / (std::max(speed_m_s, 5.0f) * grip.peak_slip.x);
  // Power may hold the tail out, but not swing it round, and the faster the car the less.
  const float widest_rad = mix(0.55f, 0.16f, ramp(12, 36, speed_m_s));
  const float tail_rad = std::abs(drift_rad(car, -spec.shape.wheelbase_m / 2));
  return ramp(1.9f, 0.8f, slip) * ramp(widest_rad, widest_rad * 0.4f, tail_rad);
}

float stability_brake(const CarState& car, const CarSpec& spec, size_t wheel) {
  if (wheel >= 2 || (car.drift.side != 0 && car.drift.angle_rad < 35 * degree)) return 0;
  const float outward_rad = drift_rad(car, 0) * std::copysign(1.0f, spec.shape.hub(wheel).x);
  return ramp(0.25f, 0.55f, outward_rad);
}

float anti_lock_share(const TyreContact& contact, float tread_m_s) {
  const float speed_m_s = std::abs(contact.ground_speed_m_s.x);
  if (speed_m_s < 2) return 1;
  // A tyre that is also cornering is given less, which keeps the tail in line under braking.
  const Vec2 slip = Vec2{speed_m_s - std::abs(tread_m_s), contact.ground_speed_m_s.y} /
                    (contact.grip.peak_slip * speed_m_s);
  return ramp(1.35f, 0.6f, slip.x + 0.5f * std::min(std::abs(slip.y), 1.5f));
}

}  // namespace lowbeam
