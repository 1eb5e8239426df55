#pragma once

#include <string_view>

#include "mesh/mesh.hpp"

// A car's frame has its origin on the ground, midway between the axles, with the car at rest.
namespace lowbeam {

// What the simulation and the lamps need to know of a body. Points are those on the left.
struct CarShape {
  float wheelbase_m = 0;
  float track_m = 0;
  float wheel_radius_m = 0;
  float tyre_width_m = 0;
  Vec3 headlamp{0};
  Vec3 tail_lamp{0};
  Vec3 reversing_lamp{0};
  Vec3 rear_plate{0};
  Vec3 front_plate{0};
  std::array<Vec3, 12> hull{};

  // Wheels are numbered front left, front right, rear left, rear right.
  Vec3 hub(size_t wheel) const {
    return {wheel % 2 == 0 ? track_m / 2 : -track_m / 2, wheel_radius_m,
            wheel < 2 ? wheelbase_m / 2 : -wheelbase_m / 2};
  }
};

enum class CarFinish : uint8_t {
  Paint,
  Glass,
  Gloss,
  Matte,
  Metal,
  Headlamp,
  TailLamp,
  BrakeLamp,
  ReversingLamp,
};

// A piece follows the body, or one wheel: its hub, which steers, or the wheel itself, which spins.
enum class Mount : uint8_t { Body, Hub, Wheel };

struct CarPiece {
  std::string_view name;
  Mesh mesh;  // in its mount's frame
  Mount mount = Mount::Body;
  size_t wheel = 0;
};

inline constexpr size_t max_car_pieces = 48;

}  // namespace lowbeam
