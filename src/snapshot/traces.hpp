#pragma once

#include "core/math.hpp"
#include "core/surface.hpp"

namespace lowbeam {

// One stride of a tyre's track.
struct SkidMark {
  Vec3 from{0};
  Vec3 to{0};
  Vec3 across{1, 0, 0};
  float half_width_m = 0;
  Vec2 darkness{0};  // at each end
  Surface surface = Surface::Asphalt;
};

enum class ParticleKind : uint8_t { Smoke, Dust, Chip, Spark };

struct Particle {
  ParticleKind kind = ParticleKind::Smoke;
  Vec3 position{0};
  Vec3 velocity{0};
  float age_s = 0;
  float life_s = 1;
  float floor_y = 0;   // the road's height where it began
  float strength = 1;  // how thick, large or bright it is
  float seed = 0;      // from 0 to 1
};

}  // namespace lowbeam
