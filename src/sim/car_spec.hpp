#pragma once

#include <array>

#include "mesh/coupe.hpp"

// A car's tuning. The defaults are the coupe: a rear-drive V8.
namespace lowbeam {

inline constexpr float rpm_per_rad_s = 30 / pi;

struct EngineSpec {
  float power_kw = 307;
  float power_rpm = 6500;
  float torque_n_m = 529;
  float torque_rpm = 4250;
  float idle_rpm = 800;
  float redline_rpm = 7000;
  float inertia_kg_m2 = 0.24f;
  float braking_n_m = 75;  // with the throttle shut, at the redline
};

struct GearboxSpec {
  std::array<float, 6> ratios{3.4f, 2.25f, 1.62f, 1.24f, 1.0f, 0.8f};
  float reverse_ratio = 3.2f;
  float final_drive = 3.45f;
  float efficiency = 0.88f;
  float shift_s = 0.18f;
  float clutch_n_m = 800;
  float diff_preload_n_m = 60;
  float diff_lock = 0.22f;  // the share of the axle's torque that can cross it
};

struct AxleSpec {
  float spring_n_m = 0;
  float damper_n_s_m = 0;
  float anti_roll_n_m = 0;
  float brake_n_m = 0;  // each wheel
  float grip = 1;       // wider tyres have more
};

struct CarSpec {
  CarShape shape = coupe_shape;
  float mass_kg = 1642;
  Vec3 centre_of_mass{0, 0.48f, 0.06f};
  Vec3 inertia_kg_m2{2450, 2650, 620};
  float drag_area_m2 = 0.76f;  // frontal area times the drag coefficient
  float wheel_inertia_kg_m2 = 1.6f;
  float bump_travel_m = 0.085f;
  float steering_lock_rad = 0.66f;
  float handbrake_n_m = 2600;
  EngineSpec engine;
  GearboxSpec gearbox;
  AxleSpec front{42'000, 4'000, 26'000, 2'700, 1.0f};
  AxleSpec rear{42'000, 3'900, 13'000, 1'150, 1.07f};

  const AxleSpec& axle(size_t wheel) const { return wheel < 2 ? front : rear; }
  float load_at_rest_n(size_t wheel) const {
    const float forward_share = centre_of_mass.z / shape.wheelbase_m;
    return mass_kg * gravity_m_s2 / 2 * (0.5f + (wheel < 2 ? forward_share : -forward_share));
  }
};

}  // namespace lowbeam
