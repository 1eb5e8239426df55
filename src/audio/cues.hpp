#pragma once

#include "audio/grains.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// Starts the grains that a cue is made of. No two come out alike.
void play(const Cue& cue, Grains& grains);

}  // namespace lowbeam
