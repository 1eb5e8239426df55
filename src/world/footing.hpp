#pragma once

#include "world/ground.hpp"

namespace lowbeam {

inline constexpr float barrier_width_m = 0.5f;  // outside the asphalt of a deck; a wall's too

struct Footing {
  float height_m = 0;
  Vec3 normal{0, 1, 0};
  Surface surface = Surface::Asphalt;
  Level level = Level::Ground;
};

// What a thing at `point` would stand on: the highest of the land, the decks and the floors of
// cuttings and tunnels that is not more than a step above it, or else the lowest of them.
Footing footing_at(const Ground& ground, Vec3 point);
// The same height, at a fraction of the cost.
float footing_height(const Ground& ground, Vec3 point);
// Whether a point is well under water, and not in a tunnel or a cutting.
bool is_sunk(const Ground& ground, Vec3 point);

}  // namespace lowbeam
