#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/reach.hpp"
#include "world/wayfinder.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Where the autopilot goes: by the quickest way to each district in turn, and from then on to the
// nearest road that it has not yet taken, or the nearest such expressway.
class Tour {
 public:
  explicit Tour(const World& world);

  // The ways planned to follow `from`, the next one last. Empty where there is no way on.
  std::span<const Way> plan_after(Way from);
  // Takes a way, which is the next planned unless the car has been moved.
  void take(Way way);
  // Goes there before anywhere else.
  void head_for(Way way);

 private:
  uint64_t district_bit(uint32_t link) const;
  bool search(Way from, const auto& is_goal, bool escapes = false);
  int rank_of(Way way) const;
  bool wander(Way from);
  bool search_districts(Way from, uint64_t wanted);
  float round_cost_s(Way from, uint64_t first);
  bool plan_next_district(Way from);

  const World* world_;
  Wayfinder finder_;
  Reach reach_;
  std::optional<Way> destination_;
  uint64_t districts_left_;  // a bit each
  bool has_started_ = false;
  uint32_t wanderings_ = 0;
  std::vector<bool> taken_;  // for each link
  std::vector<Way> plan_;
};

}  // namespace lowbeam
