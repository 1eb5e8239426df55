#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "world/ways.hpp"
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
  struct Reached {
    float cost_s;
    uint32_t way;
    bool operator<(const Reached& other) const {
      return std::pair{cost_s, way} > std::pair{other.cost_s, other.way};
    }
  };

  uint64_t district_bit(uint32_t link) const;
  float cost_s(Way from, Way to) const;
  bool search(Way from, const auto& is_goal);
  bool search_districts(Way from, uint64_t wanted);
  float round_cost_s(Way from, uint64_t first);
  bool plan_next_district(Way from);

  const World* world_;
  std::optional<Way> destination_;
  uint64_t districts_left_;  // a bit each
  bool has_started_ = false;
  uint32_t wanderings_ = 0;
  std::vector<bool> taken_;  // for each link
  std::vector<Way> plan_;
  // The search's own, kept so that driving allocates nothing.
  std::vector<uint32_t> came_from_;
  std::vector<float> costs_s_;
  std::vector<Reached> frontier_;
};

// The sine of the turn from one way to the next, positive to the left; zero if it is straight on.
float turn_between(const RoadGraph& roads, Way from, Way to);

}  // namespace lowbeam
