#include "world/wayfinder.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"
#include "world/obstructions.hpp"

namespace lowbeam {
namespace {

constexpr auto is_later = [](const auto& a, const auto& b) {
  return std::pair{a.cost_s, a.way} > std::pair{b.cost_s, b.way};
};

}  // namespace

float length_of(const RoadGraph& roads, Way way) {
  const Link& link = roads.links()[way.link];
  return link.to.at_m - link.from.at_m;
}

float turn_between(const RoadGraph& roads, Way from, Way to) {
  const Arm* in = arm_at_end(roads, from);
  const Arm* out = arm_at_end(roads, to.reversed());
  if (in == nullptr || out == nullptr || dot(in->heading, out->heading) < -0.8f) return 0;
  return dot(out->heading, left_of(-in->heading));
}

Wayfinder::Wayfinder(const RoadGraph& roads, uint32_t seed, Aim aim)
    : roads_(&roads),
      seed_(seed),
      aim_(aim),
      obstructed_(find_obstructed_links(roads)),
      came_from_(2 * roads.links().size()),
      costs_s_(came_from_.size()) {
  // So that a search during the drive allocates nothing.
  constexpr size_t turns_a_way = 4;
  frontier_.reserve(turns_a_way * came_from_.size());
  found_.reserve(came_from_.size());
}

// From the end of one way to the end of the next.
float Wayfinder::cost_s(Way from, Way to) const {
  constexpr float signal_s = 50;  // its queue often outlasts a green
  constexpr float turn_s = 8;
  constexpr float turning_back_s = 30;
  const RoadGraph& roads = *roads_;
  if (aim_ == Aim::Shortest) {
    constexpr float even_m_s = 10;
    constexpr float corner_s = 4;  // or a grid would be crossed in a staircase
    return length_of(roads, to) / even_m_s + (turn_between(roads, from, to) != 0 ? corner_s : 0) +
           (to == from.reversed() ? turning_back_s : 0);
  }
  const uint32_t junction = end_of(roads, from).junction;
  float seconds = length_of(roads, to) / profile_of(roads, to).speed_limit_m_s;
  const bool signals = junction != no_junction && roads.junctions()[junction].signals;
  const float turn = turn_between(roads, from, to) * roads.kerb_side();
  if (signals) seconds += signal_s;
  if (turn != 0) seconds += turn_s;
  // A turn across the oncoming lanes waits for a gap, and at signals often for the next green.
  if (turn < 0) seconds += signals ? 2 * signal_s : turn_s;
  const Arm* in = arm_at_end(roads, from);
  const Arm* out = arm_at_end(roads, to.reversed());
  if (in != nullptr && out != nullptr && in != out && dot(in->heading, out->heading) > 0.5f) {
    seconds += turning_back_s;
  }
  if (to == from.reversed()) {
    seconds += turning_back_s * (profile_of(roads, to).is_narrow() ? 10.0f : 1);
  }
  return seconds * (1 + 0.3f * unit_from_hash(hash_pair(seed_, to.index())));
}

void Wayfinder::start_search(Way from) {
  std::ranges::fill(costs_s_, INFINITY);
  frontier_.clear();
  reach_out(from, 0);
}

void Wayfinder::reach_out(Way from, float so_far_s) {
  constexpr float obstructed_s = 5000;
  const auto reach = [&](Way next, float fine_s) {
    const float total_s =
        so_far_s + cost_s(from, next) + fine_s + (obstructed_[next.link] ? obstructed_s : 0);
    if (total_s >= costs_s_[next.index()]) return;
    costs_s_[next.index()] = total_s;
    came_from_[next.index()] = from.index();
    frontier_.push_back({total_s, next.index()});
    std::ranges::push_heap(frontier_, is_later);
  };
  for_each_way_after(*roads_, from, [&](Way next) { reach(next, 0); });
  if (!escapes_) return;
  constexpr float unlawful_s = 600;
  reach(from.reversed(), unlawful_s);
  if (const uint32_t junction = end_of(*roads_, from).junction; junction != no_junction) {
    for (const Arm& arm : roads_->junctions()[junction].arms) {
      reach({arm.link, arm.direction}, unlawful_s);
    }
  }
}

// One round of Dijkstra's search.
std::optional<Way> Wayfinder::settle_next() {
  while (!frontier_.empty()) {
    std::ranges::pop_heap(frontier_, is_later);
    const Reached reached = frontier_.back();
    frontier_.pop_back();
    if (reached.cost_s > costs_s_[reached.way]) continue;
    reach_out(Way::from_index(reached.way), reached.cost_s);
    return Way::from_index(reached.way);
  }
  return std::nullopt;
}

std::span<const Way> Wayfinder::trace_back(Way from, Way goal) {
  found_.assign(1, goal);
  while (came_from_[found_.back().index()] != from.index()) {
    found_.push_back(Way::from_index(came_from_[found_.back().index()]));
  }
  std::ranges::reverse(found_);
  return found_;
}

std::span<const Way> Wayfinder::quickest(Way from, Way to) {
  return nearest(from, [to](Way way) { return way == to; });
}

}  // namespace lowbeam
