#pragma once

namespace lowbeam {

// The defaults are the arcade preset.
struct Assists {
  bool anti_lock = true;
  bool traction = true;
  bool stability = true;
  bool counter_steer = true;

  bool operator==(const Assists&) const = default;
};

inline constexpr Assists arcade_assists{};
inline constexpr Assists simulation_assists{
    .traction = false, .stability = false, .counter_steer = false};

// What a driver asks for during one step, whether player, autopilot or tape.
struct Controls {
  float steer = 0;  // -1 is full right and 1 full left
  float throttle = 0;
  float brake = 0;  // held at rest, it reverses, unless the gears are manual
  bool handbrake = false;
  bool high_beam = false;
  bool reset = false;  // back to the nearest road
  bool boost = false;
  bool horn = false;
  bool direct_steering = false;  // from a wheel: at once, and the same at any speed
  bool manual_gears = false;
  int shift = 0;  // 1 for a gear up and -1 for one down, in one step only
  Assists assists;
};

}  // namespace lowbeam
