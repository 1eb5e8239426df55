#pragma once

#include "render/stage.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// The sun's cascades hold only what never moves, and have room to spare round the eye. So each is
// drawn again only when the eye nears its rim or the sun has stepped on, and most frames draw none.
// The car has a small map of its own.
class SunShadows {
 public:
  SunShadows(const Tier& tier, int cascade_px, Flora flora);

  // Sets `sight.sun_casters` if any cascade is to be drawn.
  void plan(Sight& sight, Uniforms& uniforms, Plan& plan);
  void forget() { drawn_ = {}; }

 private:
  void fit(float zoom);
  float staleness(size_t cascade, Vec3 eye, Vec3 sun) const;

  size_t count_;
  int cascade_px_;
  Flora flora_;
  float last_reach_m_;  // from the road
  float zoom_ = 1;
  std::array<float, max_cascades> reach_m_{};
  std::array<OrthoBox, max_cascades> boxes_;
  std::array<bool, max_cascades> drawn_{};
};

}  // namespace lowbeam
