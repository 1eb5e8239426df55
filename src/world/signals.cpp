#include "world/signals.hpp"

#include <array>

namespace lowbeam {

Signal signal_of(const RoadGraph& roads, const Junction& junction, size_t arm) {
  constexpr float all_red_s = 1.5f;
  constexpr float wave_m_s = 14;  // greens travel across the map at this speed
  constexpr float in_line_cosine = 0.8f;
  constexpr size_t max_phases = 4;
  if (!junction.signals) return {};

  std::array<Vec2, max_phases> axes{};
  std::array<float, max_phases> shares{};
  size_t phases = 0;
  size_t own = 0;
  for (size_t i = 0; i < junction.arms.size(); ++i) {
    const Arm& other = junction.arms[i];
    const int lanes = roads.roads()[other.road].profile.lanes(-other.direction);
    if (lanes == 0) continue;
    size_t phase = 0;
    while (phase < std::min(phases, max_phases - 1) &&
           std::abs(dot(axes[phase], other.heading)) < in_line_cosine) {
      ++phase;
    }
    if (phase == phases) axes[phases++] = other.heading;
    shares[phase] = std::max(shares[phase], lanes > 1 ? 3.0f : 2.0f);
    if (i == arm) own = phase;
  }
  // With one phase, the rest of the cycle is for people.
  if (phases < 2) shares = {3, 1};
  const float period_s = phases > 2 ? 54 : 40;
  const float share_s = period_s / (shares[0] + shares[1] + shares[2] + shares[3]);
  float start_s = (junction.position.x + junction.position.y) / wave_m_s;
  for (size_t phase = 0; phase < own; ++phase) start_s += shares[phase] * share_s;
  return {period_s, start_s, shares[own] * share_s - amber_s - all_red_s};
}

}  // namespace lowbeam
