#pragma once

#include <array>

#include "core/math.hpp"

// One moment, as the renderer and the HUD see it.
namespace lowbeam {

struct WheelSnapshot {
  float rise_m = 0;  // from where it sits at rest
  float steer_rad = 0;
  float spin_rad = 0;
};

struct CarSnapshot {
  Pose pose;  // of the car's frame, on the ground between its axles
  Vec3 velocity{0};
  std::array<WheelSnapshot, 4> wheels;
  float engine_rpm = 0;
  float redline_rpm = 1;
  int gear = 1;  // -1 is reverse
  bool braking = false;
  bool high_beam = false;
};

struct Camera {
  Pose pose;
  float fov_rad = 1.08f;  // vertical, on a wide screen
};

struct Weather {
  Vec3 sun{0, -1, 0};  // toward it; the moon is always full, and so opposite
  float hour = 0;
  float daylight = 0;  // from 0 at night to 1
  float exposure = 1;
  float gloom = 0;  // with the rain's share
  float rain = 0;
  float soak = 0;
  float flash = 0;  // of lightning
  float flash_yaw = 0;
};

struct Snapshot {
  double time_s = 0;
  CarSnapshot car;
  Camera camera;
  Weather weather;
};

}  // namespace lowbeam
