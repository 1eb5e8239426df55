#pragma once

#include "render/stage.hpp"

namespace lowbeam {

// A view a little wider than the real one. What is chosen for it, and the occlusion that is drawn
// for it, last until the eye has moved or turned out of it.
class Vantage {
 public:
  // Call it every frame. Returns whether the view is new, in which case the occlusion is empty.
  bool renew(const Sight& sight, float detail, bool insist = false);

  const Frustum& wide() const { return wide_; }
  Vec3 eye() const { return wide_.pose().position; }
  float detail() const { return detail_; }
  bool occludes() const { return occludes_; }
  uint32_t renewals() const { return renewals_; }
  // Whether any of a box that lies square to the map may come into view while it lasts.
  bool faces(Vec3 centre, Vec3 half_m) const {
    return wide_.sees(centre, length(half_m) + Occlusion::slack_m);
  }
  bool shows(Vec3 centre, Vec3 half_m) const {
    return faces(centre, half_m) && !occlusion.hides(centre, half_m);
  }

  Occlusion occlusion;

 private:
  bool still_holds(const Sight& sight, float detail) const;

  Frustum wide_;  // the first is of no view, and so never holds
  Vec2 tangents_{0};
  float detail_ = 1;
  bool occludes_ = true;
  Vec3 last_eye_{0};
  uint32_t renewals_ = 0;
};

}  // namespace lowbeam
