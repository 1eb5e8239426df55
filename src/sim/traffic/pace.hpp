#pragma once

#include "core/math.hpp"

namespace lowbeam {

// The Intelligent Driver Model's figures.
inline constexpr float headway_s = 1.5f;
inline constexpr float queue_headway_s = 1.15f;  // at the speeds of a town, where drivers close up
inline constexpr float standing_gap_m = 2;
inline constexpr float comfortable_m_s2 = 2;

inline constexpr float stopping_m_s2 = 2.4f;  // for a stop line

// The acceleration that a driver will hold until next thinking: the least that any reason allows.
// Taking the least, rather than the model's sum, is the variant IDM+, whose queues leave a green
// light at the rate of real ones.
struct Pace {
  float speed_m_s = 0;
  float top_m_s2 = 2;
  float interval_s = 0;
  float accel_m_s2 = top_m_s2;

  void limit(float to_m_s2) { accel_m_s2 = std::min(accel_m_s2, to_m_s2); }

  void cruise(float desired_m_s) {
    const float free_m_s2 = top_m_s2 * (1 - square(square(speed_m_s / desired_m_s)));
    // Over a long interval the model's own value would carry a slow car past the speed it wants.
    const float exact_m_s2 = (desired_m_s - speed_m_s) / interval_s;
    limit(speed_m_s < desired_m_s ? std::min(free_m_s2, exact_m_s2)
                                  : std::max({free_m_s2, exact_m_s2, -1.5f * comfortable_m_s2}));
  }

  float behind_m_s2(float gap_m, float leader_m_s) const {
    const float closing_s = (speed_m_s - leader_m_s) / (2 * std::sqrt(top_m_s2 * comfortable_m_s2));
    const float kept_s = mix(queue_headway_s, headway_s, ramp(10, 22, speed_m_s));
    const float wanted_m = standing_gap_m + speed_m_s * std::max(0.0f, kept_s + closing_s);
    return top_m_s2 * (1 - square(wanted_m / std::max(gap_m, 0.1f)));
  }

  // The model, and a promise that it does not make: never to reach where the leader is now.
  void follow(float gap_m, float leader_m_s) {
    constexpr float hardest_m_s2 = 7;
    limit(std::max(behind_m_s2(gap_m, leader_m_s), -hardest_m_s2));
    const float room_m = gap_m - 0.4f;
    const float coasting_m = speed_m_s * interval_s;
    limit(2 * room_m > coasting_m ? 2 * (room_m - coasting_m) / square(interval_s)
                                  : -square(speed_m_s) / (2 * std::max(room_m, 0.01f)));
  }

  // Brakes as late as `stopping_m_s2` allows, to be down to a speed at a distance.
  void slow_to(float target_m_s, float within_m) {
    const float half_step_m_s = stopping_m_s2 * interval_s / 2;
    const float squared = square(half_step_m_s) + square(target_m_s) +
                          stopping_m_s2 * (2 * within_m - speed_m_s * interval_s);
    const float next_m_s = std::sqrt(std::max(squared, 0.0f)) - half_step_m_s;
    const float needed_m_s2 =
        (square(target_m_s) - square(speed_m_s)) / (2 * std::max(within_m, 0.01f));
    limit(next_m_s > target_m_s
              ? std::max((next_m_s - speed_m_s) / interval_s, std::min(needed_m_s2, 0.0f))
              : std::min(needed_m_s2, top_m_s2));
  }
};

}  // namespace lowbeam
