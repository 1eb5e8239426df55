#pragma once

#include "core/math.hpp"

namespace lowbeam {

// The box that a parallel light's depth map covers, looking along the +z of `pose`.
struct OrthoBox {
  Pose pose;
  float half_width_m = 1;
  float half_depth_m = 1;

  // From positions relative to `origin` to clip space, with depth from 0 to 1.
  Mat4 projection(Vec3 origin) const;
  bool holds(Vec3 centre, float radius_m) const;
  // Turns, then moves to `centre` by whole texels, so that what it shows does not crawl.
  void aim(Vec3 centre, Vec3 forward, int texels);
};

}  // namespace lowbeam
