#pragma once

#include "render/stage.hpp"

namespace lowbeam {

inline constexpr Vec3 headlamp_colour{1.0f, 0.68f, 0.36f};

// Where the dents have left a point of the car.
Vec3 dented(const CarSnapshot& car, Vec3 at_rest);
// How brightly the lamps in a panel burn, from 0 to 1. Those in a loose one flicker.
float lamp_share(const Snapshot& moment, Panel panel);

// Aims the two shadowed beams and their fill, and sets `sight.beams` to what they can reach.
void aim_headlights(const CarShape& shape, Sight& sight, Uniforms& uniforms);

}  // namespace lowbeam
