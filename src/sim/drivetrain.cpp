#include "sim/drivetrain.hpp"

namespace lowbeam {
namespace {

constexpr float limiter_band_rpm = 120;

float overall_ratio(const GearboxSpec& gearbox, int gear) {
  return gear < 0 ? -gearbox.ratios[0] : gearbox.ratios[gear - 1];
}

// As a share of the redline.
float revs_in(const CarSpec& spec, int gear, float speed_m_s) {
  return std::abs(speed_m_s / spec.shape.wheel_radius_m * overall_ratio(spec.gearbox, gear)) *
         rpm_per_rad_s / spec.engine.redline_rpm;
}

void engage(DrivetrainState& state, int gear) {
  if (gear == state.gear) return;
  state.gear = gear;
  state.since_shift_s = 0;
}

// The torque that a limited-slip differential passes from its faster side to its slower.
float torque_across_n_m(const CarSpec& spec, float input_n_m, float faster_rad_s, float dt_s) {
  const float most_n_m =
      spec.gearbox.diff_preload_n_m + spec.gearbox.diff_lock * std::abs(input_n_m) / 2;
  return std::clamp(faster_rad_s * spec.wheel_inertia_kg_m2 / (2 * dt_s), -most_n_m, most_n_m);
}

Vec4 share_torque(const CarSpec& spec, float front, float shaft_n_m, Vec4 spin_rad_s, bool declutch,
                  float dt_s) {
  Vec2 axles_n_m = Vec2{front, 1 - front} * shaft_n_m;
  if (front > 0 && front < 1 && !declutch) {
    const float faster_rad_s = (spin_rad_s[0] + spin_rad_s[1] - spin_rad_s[2] - spin_rad_s[3]) / 2;
    axles_n_m += Vec2{-1, 1} * torque_across_n_m(spec, 2 * shaft_n_m, faster_rad_s, dt_s);
  }
  Vec4 wheels_n_m{0};
  for (const int left : {0, 2}) {
    if (front == (left == 0 ? 0.0f : 1.0f)) continue;
    const float axle_n_m = axles_n_m[left / 2];
    const float across_n_m =
        torque_across_n_m(spec, axle_n_m, spin_rad_s[left] - spin_rad_s[left + 1], dt_s);
    wheels_n_m[left] = axle_n_m / 2 - across_n_m;
    wheels_n_m[left + 1] = axle_n_m / 2 + across_n_m;
  }
  return wheels_n_m;
}

}  // namespace

DrivetrainState drivetrain_at(const CarSpec& spec, float speed_m_s) {
  int gear = 1;
  while (gear < spec.gearbox.gears && revs_in(spec, gear, speed_m_s) > 0.7f) ++gear;
  const float rpm = revs_in(spec, gear, speed_m_s) * spec.engine.redline_rpm;
  return {std::max(rpm, spec.engine.idle_rpm) / rpm_per_rad_s, gear};
}

bool is_on_limiter(const DrivetrainState& state, const EngineSpec& engine) {
  return state.engine_rad_s * rpm_per_rad_s > engine.redline_rpm - limiter_band_rpm;
}

// Two parabolas that share their top at the torque peak; the upper one passes through peak power.
float full_throttle_torque_n_m(const EngineSpec& engine, float rpm) {
  constexpr float share_at_idle = 0.6f;
  const float power_n_m_rpm = engine.power_kw * 1000 * rpm_per_rad_s;
  const float peak_rpm =
      std::min(std::max(engine.torque_rpm, engine.idle_rpm + 100), engine.power_rpm - 300);
  const bool below_peak = rpm < peak_rpm;
  const float end_rpm = below_peak ? engine.idle_rpm : engine.power_rpm;
  const float end_n_m =
      below_peak ? engine.torque_n_m * share_at_idle : power_n_m_rpm / engine.power_rpm;
  const float torque_n_m =
      mix(engine.torque_n_m, end_n_m, square((rpm - peak_rpm) / (end_rpm - peak_rpm)));
  const float most_n_m = std::min(engine.torque_n_m, power_n_m_rpm / std::max(rpm, 1.0f));
  return std::clamp(torque_n_m, 0.55f * most_n_m, most_n_m);
}

void choose_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, float throttle) {
  constexpr float settle_s = 0.7f;
  if (state.gear < 0 || state.since_shift_s < settle_s) return;
  // A key is all or nothing, so a lift must not shift up at once: the gap between these is wide.
  const float up_at = mix(0.58f, 0.96f, square(throttle));
  const float down_to = mix(0.38f, 0.74f, square(throttle));
  const float revs = revs_in(spec, state.gear, speed_m_s);
  const bool out_of_revs = revs > 0.96f || (revs > 0.8f && is_on_limiter(state, spec.engine));
  int gear = state.gear;
  if (gear < spec.gearbox.gears && (out_of_revs || (revs > up_at && state.since_shift_s > 2.5f))) {
    ++gear;
  } else {
    while (gear > 1 && revs_in(spec, gear - 1, speed_m_s) < down_to) --gear;
  }
  engage(state, gear);
}

void shift_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, int shift) {
  constexpr float creeping_m_s = 1.5f;
  int gear = std::clamp(state.gear + shift, -1, spec.gearbox.gears);
  if (gear == 0) gear = shift;
  const bool reverses = gear * state.gear < 0;
  if (reverses ? std::abs(speed_m_s) < creeping_m_s
               : shift > 0 || revs_in(spec, gear, speed_m_s) < 1) {
    engage(state, gear);
  }
}

Vec4 step_drivetrain(DrivetrainState& state, const CarSpec& spec, DriveDemand demand,
                     Vec4 wheel_spin_rad_s, float dt_s) {
  const EngineSpec& engine = spec.engine;
  const GearboxSpec& gearbox = spec.gearbox;
  const float front = demand.all_to_rear ? 0 : gearbox.front_share;
  const Vec4 shares = Vec4{front, front, 1 - front, 1 - front} / 2.0f;
  const float ratio = overall_ratio(gearbox, state.gear);
  const float rpm = state.engine_rad_s * rpm_per_rad_s;
  const float shaft_rad_s = dot(shares, wheel_spin_rad_s) * ratio;
  const float shaft_rpm = shaft_rad_s * rpm_per_rad_s;
  const bool shifting = state.since_shift_s < gearbox.shift_s;
  state.since_shift_s += dt_s;

  // During a shift the throttle matches the revs to the new gear.
  state.throttle = shifting ? ramp(0, 400, shaft_rpm - rpm) : demand.throttle;
  const float idling = 0.6f * ramp(engine.idle_rpm + 30, engine.idle_rpm - 150, rpm);
  const float throttle = std::max(state.throttle, idling) *
                         ramp(engine.redline_rpm, engine.redline_rpm - limiter_band_rpm, rpm);
  const float drag_n_m = engine.braking_n_m * (0.2f + 0.8f * rpm / engine.redline_rpm);
  state.engine_rad_s +=
      mix(-drag_n_m, full_throttle_torque_n_m(engine, rpm) * demand.strength, throttle) /
      engine.inertia_kg_m2 * dt_s;

  // The clutch bites as the revs rise to pull away, and is home once the shaft is above idle.
  float bite = std::max(ramp(engine.idle_rpm * 1.15f, engine.redline_rpm * 0.7f, rpm),
                        ramp(engine.idle_rpm * 1.2f, engine.redline_rpm * 0.35f, shaft_rpm));
  if (demand.declutch) bite = 0;
  if (shifting) bite *= 0.3f;
  const float shaft_inertia = spec.wheel_inertia_kg_m2 / (length_squared(shares) * square(ratio));
  const float to_lock_n_m =
      (state.engine_rad_s - shaft_rad_s) / (1 / engine.inertia_kg_m2 + 1 / shaft_inertia) / dt_s;
  const float most_n_m = gearbox.clutch_n_m * bite * std::max(1.0f, demand.strength);
  const float clutch_n_m = std::clamp(to_lock_n_m, -most_n_m, most_n_m);
  state.engine_rad_s -= clutch_n_m / engine.inertia_kg_m2 * dt_s;
  return share_torque(spec, front, clutch_n_m * ratio * gearbox.efficiency, wheel_spin_rad_s,
                      demand.declutch, dt_s);
}

}  // namespace lowbeam
