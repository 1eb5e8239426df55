#include "app/governor.hpp"

namespace lowbeam {
namespace {

constexpr std::array scales{1.0f, 0.85f, 0.72f, 0.6f};
constexpr double window_length_s = 2;
constexpr int fewest_frames = 8;
constexpr int settling_frames = 3;        // new targets and pipelines make the first few slow
constexpr double longest_frame_s = 0.25;  // so that one stall cannot sink a window

}  // namespace

size_t first_tier(const Machine& machine, const gpu::DeviceInfo& gpu) {
  constexpr size_t eco = 0;
  constexpr size_t low = 1;
  constexpr size_t medium = 2;
  constexpr size_t high = 3;
  const bool ample = machine.memory_gb >= 7 && machine.cores >= 8;
  const bool scant =
      (machine.memory_gb > 0 && machine.memory_gb < 3) || (machine.cores > 0 && machine.cores <= 2);
  if (gpu.software) return eco;
  if (machine.is_phone) {
    if (ample) return medium;
    return scant ? eco : low;
  }
  if (scant) return low;
  return ample && !gpu.integrated ? high : medium;
}

void Governor::choose(size_t tier, bool by_player) {
  tier_ = tier;
  by_player_ = by_player;
  scale_steps_ = 0;
  forget_frames();
}

bool Governor::drop_tier() {
  if (by_player_ || tier_ == 0) return false;
  choose(tier_ - 1, false);
  return true;
}

void Governor::forget_frames() {
  frames_ = -settling_frames;
  window_s_ = 0;
}

float Governor::render_scale() const { return tiers[tier_].render_scale * scales[scale_steps_]; }

void Governor::count_frame(double seconds) {
  if (++frames_ <= 0) return;
  window_s_ += std::min(seconds, longest_frame_s);
  if (window_s_ < window_length_s || frames_ < fewest_frames) return;
  const double mean_s = window_s_ / frames_;
  const double target_s = 1.0 / tiers[tier_].target_fps;
  forget_frames();
  if (mean_s > target_s * 1.2 && scale_steps_ + 1 < scales.size()) {
    ++scale_steps_;
  } else if (mean_s > std::max(0.036, target_s * 1.6)) {
    drop_tier();
  }
}

}  // namespace lowbeam
