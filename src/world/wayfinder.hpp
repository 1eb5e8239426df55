#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/ways.hpp"

namespace lowbeam {

// From the centre of one junction to that of the next.
float length_of(const RoadGraph& roads, Way way);
// The sine of the turn from one way to the next, positive to the left; zero if it is straight on.
float turn_between(const RoadGraph& roads, Way from, Way to);

// The shortest way is for a racer, who heeds neither signals nor limits.
enum class Aim : uint8_t { Quickest, Shortest };

// Finds the quickest way over a road graph, which must outlive it.
class Wayfinder {
 public:
  // The seed tips the balance between like routes.
  explicit Wayfinder(const RoadGraph& roads, uint32_t seed = 0, Aim aim = Aim::Quickest);

  // For each link.
  const std::vector<bool>& obstructed() const { return obstructed_; }

  // Each returns the ways that follow `from`, in order, up to and with the goal; none if there is
  // no way there. They last until the next search.
  std::span<const Way> quickest(Way from, Way to);
  // One who `escapes` may also turn round anywhere and go against the flow, if nothing else will
  // do.
  std::span<const Way> nearest(Way from, const auto& is_goal, bool escapes = false) {
    escapes_ = escapes;
    start_search(from);
    while (const std::optional<Way> way = settle_next()) {
      if (is_goal(*way)) return trace_back(from, *way);
    }
    return {};
  }
  // From the end of `from` to the end of a way that the last search reached.
  float seconds_to(Way way) const { return costs_s_[way.index()]; }

 private:
  struct Reached {
    float cost_s;
    uint32_t way;
  };

  float cost_s(Way from, Way to) const;
  void start_search(Way from);
  void reach_out(Way from, float so_far_s);
  std::optional<Way> settle_next();
  std::span<const Way> trace_back(Way from, Way goal);

  const RoadGraph* roads_;
  uint32_t seed_;
  Aim aim_;
  bool escapes_ = false;
  std::vector<bool> obstructed_;
  std::vector<uint32_t> came_from_;
  std::vector<float> costs_s_;
  std::vector<Reached> frontier_;
  std::vector<Way> found_;
};

}  // namespace lowbeam
