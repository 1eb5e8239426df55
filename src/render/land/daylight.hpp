#pragma once

#include "core/math.hpp"

namespace lowbeam {

// A clear day over open land, in the units of FrameUniforms.
struct Daylight {
  Vec3 horizon;
  Vec3 zenith;
  Vec3 glow;  // round the sun
  Vec3 sun;
  Vec3 sky_light;
  Vec3 cloud;
};

// `sun_height` is the sine of its elevation, and `morning` runs from 0 to 1.
Daylight daylight_at(float sun_height, float morning);

}  // namespace lowbeam
