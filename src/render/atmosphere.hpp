#pragma once

#include "render/stage.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// Sets the sky, the fog, the light of sun and moon, the wind and the grade, for an hour and
// weather.
void set_atmosphere(const WorldFile& world, Sight& sight, Uniforms& uniforms);

}  // namespace lowbeam
