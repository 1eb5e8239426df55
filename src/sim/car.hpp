#pragma once

#include <array>

#include "physics/rigid_world.hpp"
#include "sim/car_spec.hpp"
#include "sim/controls.hpp"
#include "sim/damage.hpp"
#include "sim/drivetrain.hpp"
#include "sim/tyre.hpp"
#include "snapshot/snapshot.hpp"
#include "world/ground.hpp"

namespace lowbeam {

struct WheelState {
  float rise_m = 0;  // from where it sits at rest
  float load_n = 0;
  float spin_rad_s = 0;
  float angle_rad = 0;
  TyreState tyre;
  Vec3 contact{0};
  float slide_m_s = 0;
  uint32_t surface = 0;  // a Surface
};

// A slide that the driver began on purpose, which the assists then hold rather than end.
struct Drift {
  float side = 0;  // 1 through a left-hand bend, -1 through a right-hand one, and 0 for none
  float angle_rad = 0;
  float excess_rad = 0;  // over the angle that the steering asks for, a moment from now
};

// Hashed as bytes, so every member here and below is four bytes wide and there is no padding.
struct CarState {
  BodyState body;
  std::array<WheelState, 4> wheels;
  DrivetrainState drivetrain;
  float steering = 0;  // -1 to 1: the driver's hands, which follow the control at a human pace
  float steer_rad = 0;
  float throttle = 0;
  float brake = 0;
  uint32_t wheels_on_asphalt = 4;
  Drift drift;
  float boost_left = 1;
  float steering_force = 0;
  uint32_t boosting = 0;
  uint32_t high_beam = 0;
  uint32_t horn = 0;
  Damage damage;

  // In the car's frame: x is sideways to the left and z forward.
  Vec3 local_velocity() const { return conjugate(body.pose.rotation) * body.velocity; }
};

// `frame` is on the ground between the axles.
CarState car_at(const CarSpec& spec, const Pose& frame, float speed_m_s = 0);
Pose frame_of(const CarSpec& spec, const CarState& car);

struct Surroundings {
  const Ground* ground;
  const RigidWorld* obstacles;
  float soak;
};

// Advances the suspension, wheels and drivetrain, and returns what they and the air do to the body.
Load step_car(CarState& car, const CarSpec& spec, const Controls& controls,
              const Surroundings& around, float dt_s);

// `t` of the way from one step to the next.
CarSnapshot snapshot_of(const CarSpec& spec, const CarState& before, const CarState& after,
                        float t);

}  // namespace lowbeam
