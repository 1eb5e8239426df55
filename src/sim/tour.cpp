#include "sim/tour.hpp"

#include <algorithm>

namespace lowbeam {

float turn_between(const RoadGraph& roads, Way from, Way to) {
  const Arm* in = arm_at_end(roads, from);
  const Arm* out = arm_at_end(roads, to.reversed());
  if (in == nullptr || out == nullptr || dot(in->heading, out->heading) < -0.8f) return 0;
  return dot(out->heading, left_of(-in->heading));
}

Tour::Tour(const World& world)
    : world_(&world),
      districts_left_((uint64_t{1} << world.file.city.districts.size()) - 1),
      taken_(world.roads().links().size()),
      came_from_(2 * taken_.size()),
      costs_s_(came_from_.size()) {
  plan_.reserve(came_from_.size());
  frontier_.reserve(came_from_.size());
}

// Only for a street with that district all round it.
std::optional<uint8_t> Tour::district_of(uint32_t link) const {
  constexpr float round_m = 30;
  const Link& stretch = world_->roads().links()[link];
  const RoadSample middle =
      world_->roads().at({stretch.road, (stretch.from.at_m + stretch.to.at_m) / 2});
  if (middle.level != Level::Ground) return std::nullopt;
  const Zones& zones = world_->ground.zones();
  const std::optional<uint8_t> district = zones.district_at(middle.position);
  for (const Vec2 way : {middle.forward, -middle.forward, middle.left(), -middle.left()}) {
    if (zones.district_at(middle.position + way * round_m) != district) return std::nullopt;
  }
  return district;
}

// From the end of one way to the end of the next. The seed tips the balance between like routes.
float Tour::cost_s(Way from, Way to) const {
  constexpr float signal_s = 22;
  constexpr float turn_s = 5;
  constexpr float turning_back_s = 30;
  const RoadGraph& roads = world_->roads();
  const Link& link = roads.links()[to.link];
  const uint32_t junction = end_of(roads, from).junction;
  float seconds = (link.to.at_m - link.from.at_m) / profile_of(roads, to).speed_limit_m_s;
  const bool signals = junction != no_junction && roads.junctions()[junction].signals;
  const float turn = turn_between(roads, from, to) * roads.kerb_side();
  if (signals) seconds += signal_s;
  if (turn != 0) seconds += turn_s;
  // A turn across the oncoming lanes waits for a gap, and at signals often for the next green.
  if (turn < 0) seconds += signals ? 2 * signal_s : turn_s;
  if (to == from.reversed()) seconds += turning_back_s;
  return seconds * (1 + 0.3f * unit_from_hash(hash_pair(world_->file.seed, to.index())));
}

// Dijkstra's search.
bool Tour::search(Way from, const auto& is_goal) {
  std::ranges::fill(costs_s_, INFINITY);
  frontier_.assign(1, {0, from.index()});
  for (bool started = false; !frontier_.empty(); started = true) {
    std::pop_heap(frontier_.begin(), frontier_.end());
    const Reached reached = frontier_.back();
    frontier_.pop_back();
    if (reached.cost_s > costs_s_[reached.way]) continue;
    const Way way = Way::from_index(reached.way);
    if (started && is_goal(way)) {
      plan_.assign(1, way);
      while (came_from_[plan_.back().index()] != from.index()) {
        plan_.push_back(Way::from_index(came_from_[plan_.back().index()]));
      }
      return true;
    }
    for_each_way_after(world_->roads(), way, [&](Way next) {
      const float total_s = reached.cost_s + cost_s(way, next);
      if (total_s >= costs_s_[next.index()]) return;
      costs_s_[next.index()] = total_s;
      came_from_[next.index()] = reached.way;
      frontier_.push_back({total_s, next.index()});
      std::push_heap(frontier_.begin(), frontier_.end());
    });
  }
  return false;
}

std::span<const Way> Tour::plan_after(Way from) {
  if (!plan_.empty()) return plan_;
  if (destination_ && search(from, [this](Way way) { return way == destination_; })) return plan_;
  const auto is_new_district = [this](Way way) {
    const std::optional<uint8_t> district = district_of(way.link);
    return district && (districts_left_ >> *district & 1) != 0;
  };
  if (districts_left_ != 0 && search(from, is_new_district)) return plan_;
  districts_left_ = 0;
  const auto is_new = [this](Way way) { return !taken_[way.link]; };
  if (!search(from, is_new)) {
    taken_.assign(taken_.size(), false);
    search(from, is_new);
  }
  return plan_;
}

void Tour::take(Way way) {
  if (!plan_.empty() && plan_.back() == way) {
    plan_.pop_back();
  } else {
    plan_.clear();
  }
  taken_[way.link] = true;
  if (way == destination_) destination_.reset();
  if (districts_left_ == 0) return;
  if (const auto district = district_of(way.link)) districts_left_ &= ~(uint64_t{1} << *district);
}

void Tour::head_for(Way way) {
  destination_ = way;
  plan_.clear();
}

}  // namespace lowbeam
