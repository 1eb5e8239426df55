#pragma once

#include "render/stage.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Sets the sky, the fog, the light of sun and moon, the wind and the grade, for an hour and
// weather.
void set_atmosphere(const World& world, Sight& sight, Uniforms& uniforms);

}  // namespace lowbeam
