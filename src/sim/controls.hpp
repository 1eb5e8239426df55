#pragma once

namespace lowbeam {

// What a driver asks for during one step, whether player, autopilot or tape.
struct Controls {
  float steer = 0;  // -1 is full right and 1 full left
  float throttle = 0;
  float brake = 0;  // held at rest, it reverses
  bool handbrake = false;
  bool high_beam = false;
  bool reset = false;  // back to the nearest road
};

}  // namespace lowbeam
