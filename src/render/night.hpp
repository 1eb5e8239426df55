#pragma once

#include "render/stage.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// Sets the fog, the moon, the ambient light and the wind.
void set_night(const FogSpec& fog, const Snapshot& moment, const Tier& tier, FrameUniforms& frame);

}  // namespace lowbeam
