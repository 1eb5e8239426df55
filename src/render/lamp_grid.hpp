#pragma once

#include "render/stage.hpp"

namespace lowbeam {

// Picks the tier's number of lamps and lists each in the cells of the map that it reaches. The grid
// lies on the map rather than the screen, so that vertices and any other view can use it too.
void bin_lamps(Sight& sight, Uniforms& uniforms);

// Picks the tier's number of hazes.
void choose_hazes(Sight& sight, float fog_density, FrameUniforms& frame);

}  // namespace lowbeam
