#pragma once

#include "render/stage.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Everything the CPU does for rain, none of it for any one drop: it places the box that they fall
// through, the map of what they land on, and the mirror that the wet road is.
class Rain {
 public:
  void plan(Sight& sight, const World& world, Uniforms& uniforms, Plan& plan);
  void forget() { cover_is_fresh_ = false; }

 private:
  void plan_cover(Sight& sight, Uniforms& uniforms, Plan& plan);

  OrthoBox cover_{.half_width_m = 50, .half_depth_m = 100};
  bool cover_is_fresh_ = false;
};

// The frame as the wet road mirrors it. Call once `frame` is complete.
FrameUniforms mirrored(const FrameUniforms& frame, Int2 size_px);

}  // namespace lowbeam
