#pragma once

#include "sim/car_spec.hpp"

// Engine, clutch, gearbox and limited-slip differentials.
namespace lowbeam {

struct DrivetrainState {
  float engine_rad_s = 0;
  int32_t gear = 1;  // -1 is reverse
  float since_shift_s = 10;
  float throttle = 0;  // as the engine gets it
};

// In a gear that suits the speed.
DrivetrainState drivetrain_at(const CarSpec& spec, float speed_m_s);

bool is_on_limiter(const DrivetrainState& state, const EngineSpec& engine);
float full_throttle_torque_n_m(const EngineSpec& engine, float rpm);

// Shifts by the speed of the car rather than the engine, so that wheelspin does not confuse it.
void choose_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, float throttle);

// One gear up or down by hand, unless that would over-rev the engine or reverse a moving car.
void shift_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, int shift);

struct DriveDemand {
  float throttle = 0;
  float strength = 1;  // scales the engine's torque: less when it is damaged, and more with boost
  bool declutch = false;
  bool all_to_rear = false;  // lets an all-wheel-drive car drift
};

// Advances the engine and returns the torque on each wheel.
Vec4 step_drivetrain(DrivetrainState& state, const CarSpec& spec, DriveDemand demand,
                     Vec4 wheel_spin_rad_s, float dt_s);

}  // namespace lowbeam
