#pragma once

#include <array>

#include "mesh/car_model.hpp"

// A car's tuning, which `derive_spec` works out from a brochure.
namespace lowbeam {

inline constexpr float rpm_per_rad_s = 30 / pi;
inline constexpr float air_kg_m3 = 1.2f;
inline constexpr size_t max_gears = 10;

struct EngineSpec {
  float power_kw = 0;
  float power_rpm = 0;
  float torque_n_m = 0;
  float torque_rpm = 0;
  float idle_rpm = 0;
  float redline_rpm = 0;
  float inertia_kg_m2 = 0;
  float braking_n_m = 0;  // with the throttle shut, at the redline
  float boost_kw = 0;     // added at `power_rpm` for as long as the bottle lasts
};

struct GearboxSpec {
  std::array<float, max_gears> ratios{};  // with the final drive; reverse is as first
  int gears = 0;
  float efficiency = 0;
  float shift_s = 0;
  float clutch_n_m = 0;
  float diff_preload_n_m = 0;
  float diff_lock = 0;    // the share of an axle's torque that can cross it
  float front_share = 0;  // of the torque
};

struct AxleSpec {
  float spring_n_m = 0;
  float damper_n_s_m = 0;
  float anti_roll_n_m = 0;
  float brake_n_m = 0;  // each wheel
  float grip = 1;       // wider tyres have more
};

struct CarSpec {
  CarShape shape;
  float mass_kg = 0;
  Vec3 centre_of_mass{0};
  Vec3 inertia_kg_m2{0};
  float drag_area_m2 = 0;          // frontal area times the drag coefficient
  float top_speed_m_s = INFINITY;  // where a governor cuts in
  float wheel_inertia_kg_m2 = 0;
  float side_grip = 1;  // of what the tyres have lengthways; a tall sidewall rolls under
  float bump_travel_m = 0;
  float steering_lock_rad = 0.66f;
  float handbrake_n_m = 0;
  EngineSpec engine;
  GearboxSpec gearbox;
  AxleSpec front;
  AxleSpec rear;

  const AxleSpec& axle(size_t wheel) const { return wheel < 2 ? front : rear; }
  float load_at_rest_n(size_t wheel) const {
    const float forward_share = centre_of_mass.z / shape.wheelbase_m;
    return mass_kg * gravity_m_s2 / 2 * (0.5f + (wheel < 2 ? forward_share : -forward_share));
  }
  // The share of the engine's torque that a wheel gets.
  float drive_share(size_t wheel) const {
    return (wheel < 2 ? gearbox.front_share : 1 - gearbox.front_share) / 2;
  }
};

}  // namespace lowbeam
