#pragma once

#include "sim/car_spec.hpp"

// Engine, clutch, automatic gearbox and limited-slip differential.
namespace lowbeam {

struct DrivetrainState {
  float engine_rad_s = 0;
  int32_t gear = 1;  // -1 is reverse
  float since_shift_s = 10;
};

float full_throttle_torque_n_m(const EngineSpec& engine, float rpm);

// Shifts by the speed of the car rather than the engine, so that wheelspin does not confuse it.
void choose_gear(DrivetrainState& state, const CarSpec& spec, float speed_m_s, float throttle,
                 float dt_s);

struct DriveDemand {
  float throttle = 0;
  bool declutch = false;
};

// Advances the engine and returns the torque on the left and right driven wheels.
Vec2 step_drivetrain(DrivetrainState& state, const CarSpec& spec, DriveDemand demand,
                     Vec2 wheel_spin_rad_s, float dt_s);

}  // namespace lowbeam
