#pragma once

#include "sim/mission/racer.hpp"
#include "sim/simulation.hpp"

namespace lowbeam {

// The autopilot in a mission. Like a player it is outside the simulation and has only the controls.
class MissionPilot {
 public:
  // Once a step, while `Simulation::mission` is not null. It picks up wherever the car is.
  Controls drive(const Simulation& simulation);

 private:
  RacerState racer_;
  uint32_t expected_step_ = UINT32_MAX;
  std::vector<RoadUser> users_;
};

}  // namespace lowbeam
