#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math.hpp"

// What is built on a plot, in world space. The renderer draws these parts and the simulation
// collides with the same ones.
namespace lowbeam {

enum class PartShape : uint8_t {
  Box,
  Column,  // a cylinder along y, of radius `half_m.x`
  Gable,   // a triangular prism with its ridge along z
};

// What a surface is made of. The renderer has a texture or a shading rule for each.
enum class Finish : uint8_t {
  Paint,
  Bark,
  Rock,
  Boards,
  Brick,
  Shingles,
  Concrete,
  Glow,  // shines in its own colour
  Room,  // a window with a room behind it
  Shop,  // a window with shelves behind it
};

struct Material {
  Finish finish = Finish::Paint;
  Vec3 colour{0.5f};
  float glow = 0;  // how bright a glowing, window or sign finish is
};

// Whatever glows has a `wakes_at`: how far into dusk it comes on, from 0 to 1.
constexpr float wakefulness(float wakes_at, float dusk) {
  return ramp(0, 0.04f, dusk - wakes_at * 0.96f);
}

struct Part {
  PartShape shape = PartShape::Box;
  Pose pose;
  Vec3 half_m{0.5f};
  Material material;
  bool solid = false;
  float wakes_at = 0;
};

// Lettering on the plane z = 0 of `pose`, read from +z.
struct Sign {
  Pose pose;
  Vec2 half_m{1, 0.25f};
  std::string text;
  Vec3 colour{1};
  float glow = 0;
  float wakes_at = 0;
};

struct Lamp {
  Vec3 position{0};
  Vec3 direction{0, -1, 0};
  Vec3 colour{1};
  float candela = 10;
  float range_m = 10;
  float cone_cos = -0.2f;  // where the light ends; -1 shines all round
  float halo_m = 0;        // the radius of its glare, if the bulb is bare
  float wakes_at = 0;
};

// Light that hangs in the fog. One stands for a whole canopy or shop front.
struct Haze {
  Vec3 position{0};
  Vec3 colour{1};
  float radius_m = 3;
  float wakes_at = 0;
};

struct Site {
  std::string name;
  Vec3 centre{0};  // on the ground
  float radius_m = 0;
  int buildings = 0;
  std::vector<Part> parts;
  std::vector<Sign> signs;
  std::vector<Lamp> lamps;
  std::vector<Haze> hazes;
  std::optional<Vec3> service_bay;  // where a car that stops is repaired
};

}  // namespace lowbeam
