#pragma once

#include "sim/simulation.hpp"

// Driving at a walk, where there is little room.
namespace lowbeam {

// At a walk, the steering nearest to `steer` with which the car clears what is just ahead, and how
// far it can roll with that. The room is infinite if nothing is near.
struct Opening {
  float steer = 0;
  float room_m = INFINITY;
  bool is_by_traffic = false;  // that the room is limited
};
Opening find_opening(const Simulation& simulation, float steer);

// A turn in as many points as it takes: full lock until the car would leave the road or touch
// something, then back on the other lock.
class Manoeuvre {
 public:
  // `side` is 1 to turn left and -1 to turn right.
  Manoeuvre(float side, bool starts_back) : side_(side), way_(starts_back ? -1 : 1) {}

  // Once a step, with the angle to where the car should be heading. None once it can drive on.
  std::optional<Controls> drive(const Simulation& simulation, float bearing_rad);

 private:
  float side_;
  float way_;           // 1 forward and -1 back
  float rolled_m_ = 0;  // since it last changed way
  float room_m_ = 0;
  float stalled_s_ = 0;
  int cramped_ = 0;  // how many moves in a row got nowhere
  uint32_t steps_ = 0;
};

}  // namespace lowbeam
