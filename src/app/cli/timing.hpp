#pragma once

#include <algorithm>
#include <ctime>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/frame_stats.hpp"

namespace lowbeam {

// This thread's own time, which a software GPU's threads and other programs do not add to.
inline double busy_so_far_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double busy_ms(const auto& work) {
  const double start_ms = busy_so_far_ms();
  work();
  return busy_so_far_ms() - start_ms;
}

inline double rounded_ms(double time_ms) {
  return time_ms < 10 ? std::round(time_ms * 100) / 100 : std::round(time_ms);
}

inline Report summary_of(const std::vector<double>& times_ms) {
  if (times_ms.empty()) return {};
  return {{"median", rounded_ms(percentile(times_ms, 0.5))},
          {"worst", rounded_ms(std::ranges::max(times_ms))}};
}

}  // namespace lowbeam
