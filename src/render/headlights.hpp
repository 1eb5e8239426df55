#pragma once

#include "render/stage.hpp"

namespace lowbeam {

inline constexpr Vec3 headlamp_colour{1.0f, 0.68f, 0.36f};

// Aims the two shadowed beams and their fill, and sets `sight.beams` to what they can reach.
void aim_headlights(const CarShape& shape, Sight& sight, Uniforms& uniforms);

}  // namespace lowbeam
