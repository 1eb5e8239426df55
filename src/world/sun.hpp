#pragma once

#include "world/world_file.hpp"

namespace lowbeam {

// A unit vector toward the sun. `days` is local mean time since 1 January 2000 began.
Vec3 sun_direction(const SkySpec& sky, double days);

}  // namespace lowbeam
