#pragma once

namespace lowbeam {

inline constexpr int steps_per_second = 120;
inline constexpr float step_s = 1.0f / steps_per_second;

}  // namespace lowbeam
