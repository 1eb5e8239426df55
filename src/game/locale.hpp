#pragma once

#include "audio/sound_scene.hpp"
#include "sim/simulation.hpp"

namespace lowbeam {

// Of the player's car. A roof is a canopy, a road's deck or a tunnel.
Locale locale_of(const Simulation& simulation);

}  // namespace lowbeam
