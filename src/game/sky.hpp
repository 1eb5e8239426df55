#pragma once

#include "sim/weather.hpp"
#include "snapshot/snapshot.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// How the weather looks to eyes that have adapted to it.
Weather look_of(const WeatherState& state, const SkySpec& sky, float gloom);

}  // namespace lowbeam
