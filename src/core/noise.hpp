#pragma once

#include "core/random.hpp"

namespace lowbeam {

// Gradient noise with one feature a unit, within about -1 to 1 and smooth in its second derivative.
// It repeats every `period` units, which must be powers of two.
inline float noise(uint32_t seed, Vec2 point, Int2 period = Int2{1 << 20}) {
  const Vec2 corner = glm::floor(point);
  const Vec2 within = point - corner;
  const auto slope_from = [&](Int2 step) {
    const Int2 cell = (Int2{corner} + step) & (period - 1);
    const uint32_t hash = scramble(seed + static_cast<uint32_t>(cell.x) * 0x9e3779b1U +
                                   static_cast<uint32_t>(cell.y) * 0x7feb352dU);
    const Vec2 gradient = Vec2{hash & 0xffff, hash >> 16} * 0x1p-14f - 2.0f;
    return dot(gradient, within - Vec2{step});
  };
  const Vec2 t = within * within * within * (within * (within * 6.0f - 15.0f) + 10.0f);
  return mix(mix(slope_from({0, 0}), slope_from({1, 0}), t.x),
             mix(slope_from({0, 1}), slope_from({1, 1}), t.x), t.y);
}

}  // namespace lowbeam
