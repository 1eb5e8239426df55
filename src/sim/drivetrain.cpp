#include "sim/drivetrain.hpp"

namespace lowbeam {
namespace {

float overall_ratio(const GearboxSpec& gearbox, int gear) {
  return gear < 0 ? -gearbox.ratios[0] : gearbox.ratios[gear - 1];
}

}  // namespace

// Two parabolas that share their top at the torque peak; the upper one passes through peak power.
float full_throttle_torque_n_m(const EngineSpec& engine, float rpm) {
  constexpr float share_at_idle = 0.6f;
  const float at_peak_power_n_m = engine.power_kw * 1000 * rpm_per_rad_s / engine.power_rpm;
  const bool below_peak = rpm < engine.torque_rpm;
  const float end_rpm = below_peak ? engine.idle_rpm : engine.power_rpm;
  const float end_n_m = below_peak ? engine.torque_n_m * share_at_idle : at_peak_power_n_m;
  const float torque_n_m = mix(engine.torque_n_m, end_n_m,
                               square((rpm - engine.torque_rpm) / (end_rpm - engine.torque_rpm)));
  return std::max(0.0f, torque_n_m);
}

void choose_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, float throttle,
                 float dt_s) {
  constexpr float settle_s = 0.7f;
  state.since_shift_s += dt_s;
  if (state.gear < 0 || state.since_shift_s < settle_s) return;
  const auto revs_in = [&](int gear) {
    return std::abs(speed_m_s) / spec.shape.wheel_radius_m * overall_ratio(spec.gearbox, gear) *
           rpm_per_rad_s / spec.engine.redline_rpm;
  };
  // A key is all or nothing, so a lift must not shift up at once: the gap between these is wide.
  const float up_at = mix(0.58f, 0.89f, square(throttle));
  const float down_to = mix(0.38f, 0.74f, square(throttle));
  int gear = state.gear;
  if (gear < spec.gearbox.gears && revs_in(gear) > up_at &&
      (revs_in(gear) > 0.89f || state.since_shift_s > 2.5f)) {
    ++gear;
  } else {
    while (gear > 1 && revs_in(gear - 1) < down_to) --gear;
  }
  if (gear == state.gear) return;
  state.gear = gear;
  state.since_shift_s = 0;
}

Vec2 step_drivetrain(DrivetrainState& state, const CarSpec& spec, DriveDemand demand,
                     Vec2 wheel_spin_rad_s, float dt_s) {
  const EngineSpec& engine = spec.engine;
  const GearboxSpec& gearbox = spec.gearbox;
  const float ratio = overall_ratio(gearbox, state.gear);
  const float rpm = state.engine_rad_s * rpm_per_rad_s;
  const float shaft_rad_s = (wheel_spin_rad_s.x + wheel_spin_rad_s.y) / 2 * ratio;
  const float shaft_rpm = shaft_rad_s * rpm_per_rad_s;
  const bool shifting = state.since_shift_s < gearbox.shift_s;

  // During a shift the throttle matches the revs to the new gear.
  float throttle = shifting ? ramp(0, 400, shaft_rpm - rpm) : demand.throttle;
  throttle = std::max(throttle, 0.4f * ramp(engine.idle_rpm + 30, engine.idle_rpm - 150, rpm));
  throttle *= ramp(engine.redline_rpm, engine.redline_rpm - 120, rpm);
  const float drag_n_m = engine.braking_n_m * (0.2f + 0.8f * rpm / engine.redline_rpm);
  state.engine_rad_s +=
      mix(-drag_n_m, full_throttle_torque_n_m(engine, rpm), throttle) / engine.inertia_kg_m2 * dt_s;

  // The clutch bites as the revs rise to pull away, and is home once the shaft is above idle.
  float bite = std::max(ramp(engine.idle_rpm * 1.15f, engine.idle_rpm * 5, rpm),
                        ramp(engine.idle_rpm * 1.2f, engine.idle_rpm * 3, shaft_rpm));
  if (demand.declutch) bite = 0;
  if (shifting) bite *= 0.15f;
  const float shaft_inertia = 2 * spec.wheel_inertia_kg_m2 / square(ratio);
  const float to_lock_n_m =
      (state.engine_rad_s - shaft_rad_s) / (1 / engine.inertia_kg_m2 + 1 / shaft_inertia) / dt_s;
  const float clutch_n_m =
      std::clamp(to_lock_n_m, -gearbox.clutch_n_m * bite, gearbox.clutch_n_m * bite);
  state.engine_rad_s -= clutch_n_m / engine.inertia_kg_m2 * dt_s;

  const float axle_n_m = clutch_n_m * ratio * gearbox.efficiency;
  const float most_across_n_m =
      gearbox.diff_preload_n_m + gearbox.diff_lock * std::abs(axle_n_m) / 2;
  const float across_n_m =
      std::clamp((wheel_spin_rad_s.x - wheel_spin_rad_s.y) * spec.wheel_inertia_kg_m2 / (2 * dt_s),
                 -most_across_n_m, most_across_n_m);
  return {axle_n_m / 2 - across_n_m, axle_n_m / 2 + across_n_m};
}

}  // namespace lowbeam
