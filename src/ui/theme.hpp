#pragma once

#include "core/math.hpp"

namespace lowbeam::theme {

inline constexpr Vec3 paper{0.96f, 0.94f, 0.89f};
inline constexpr Vec3 amber{1.0f, 0.69f, 0.28f};
inline constexpr Vec3 red{1.0f, 0.27f, 0.2f};
inline constexpr Vec3 blue{0.42f, 0.68f, 1.0f};
inline constexpr Vec3 ink{0.015f, 0.025f, 0.04f};

}  // namespace lowbeam::theme
