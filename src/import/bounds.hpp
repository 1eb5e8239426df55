#pragma once

#include "core/math.hpp"

namespace lowbeam {

// The least box along the axes that holds some points.
struct Bounds {
  Vec3 low{INFINITY};
  Vec3 high{-INFINITY};

  void take_in(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  Vec3 centre() const { return (low + high) / 2.0f; }
  Vec3 half() const { return (high - low) / 2.0f; }
};

}  // namespace lowbeam
