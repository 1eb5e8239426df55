#pragma once

#include "core/math.hpp"

namespace lowbeam::theme {

inline constexpr Vec3 paper{0.96f, 0.94f, 0.89f};
inline constexpr Vec3 grey{0.64f, 0.65f, 0.67f};
inline constexpr Vec3 dim{0.42f, 0.44f, 0.48f};
inline constexpr Vec3 amber{1.0f, 0.69f, 0.28f};
inline constexpr Vec3 red{1.0f, 0.27f, 0.2f};
inline constexpr Vec3 green{0.42f, 0.87f, 0.6f};
inline constexpr Vec3 blue{0.42f, 0.68f, 1.0f};
inline constexpr Vec3 slate{0.085f, 0.1f, 0.13f};
inline constexpr Vec3 ink{0.015f, 0.025f, 0.04f};

// Heights of capitals, in points. Each size takes room in the atlas, so there are few.
inline constexpr float small_text = 9;
inline constexpr float body_text = 11.5f;
inline constexpr float large_text = 17;
inline constexpr float heading_text = 28;

inline constexpr float corner = 10;
inline constexpr float gap = 8;
inline constexpr float row_height = 44;  // enough for a finger

}  // namespace lowbeam::theme
