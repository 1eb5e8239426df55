#pragma once

#include "snapshot/snapshot.hpp"

namespace lowbeam {

// Of half the view's width and height, on a screen whose width over its height is `aspect`.
inline Vec2 tangents_of(const Camera& camera, float aspect) {
  constexpr float narrowest_aspect = 1.05f;  // an upright screen sees more sky, not less road
  const float tangent = exact::tan(camera.fov_rad / 2) * std::max(1.0f, narrowest_aspect / aspect);
  return {tangent * aspect, tangent};
}

}  // namespace lowbeam
