#pragma once

#include <optional>

#include "gpu/device.hpp"
#include "render/tiers.hpp"

namespace lowbeam {

// What a device says of itself. Zero means that it does not say.
struct Machine {
  bool is_phone = false;
  float memory_gb = 0;
  int cores = 0;
};

size_t first_tier(const Machine& machine, const gpu::DeviceInfo& gpu);

// Trades quality for frame rate: render scale first, then the tier. Neither climbs back by itself,
// since going up and down is worse than staying plain, and a tier the player chose is kept.
class Governor {
 public:
  explicit Governor(size_t tier) : tier_(tier) {}

  void choose(size_t tier, bool by_player);
  // Returns false if the tier is the player's, or already the lowest.
  bool drop_tier();

  // The time from one frame of driving to the next.
  void count_frame(double seconds);
  // For whatever is not driving at full rate: loading, menus, idling, a resize, time hidden.
  void forget_frames();

  size_t tier() const { return tier_; }
  bool is_players_choice() const { return by_player_; }
  float render_scale() const;

 private:
  size_t tier_;
  bool by_player_ = false;
  size_t scale_steps_ = 0;
  int frames_ = 0;
  double window_s_ = 0;
};

}  // namespace lowbeam
