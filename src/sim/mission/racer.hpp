#pragma once

#include "sim/mission/mission_state.hpp"
#include "sim/traffic/fleet.hpp"
#include "world/course.hpp"

// The driver of a rival, and of the player's car when the autopilot runs a mission.
namespace lowbeam {

struct Ability {
  float cornering = 0.6f;  // the shares of the tyres' grip that it dares to use
  float braking = 0.6f;
  float throttle = 1;  // the most that it uses
  float haste = 1;     // scales its top speed, which follows the road's limit
  bool boosts = false;
  bool drifts = false;
};

Ability ability_of(Skill skill);

struct RaceView {
  const Course* course;
  const CarSpec* spec;
  const CarState* car;
  float soak = 0;
  Ability ability;
  float stop_at_m = INFINITY;  // along the course
  float limit_m_s = INFINITY;
};

inline constexpr uint32_t steps_per_plan = 10;

// Chooses a line past `others` and a speed. Once in `steps_per_plan` is enough.
void plan_race(RacerState& racer, const RaceView& view, std::span<const RoadUser> others);
// Once a step. It backs away from what it is stuck on, and in the end asks to be reset.
Controls race(RacerState& racer, const RaceView& view);

}  // namespace lowbeam
