#include "sim/tour.hpp"

#include <algorithm>
#include <bit>
#include <utility>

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
uint64_t Tour::district_bit(uint32_t link) const {
  constexpr float round_m = 30;
  const Link& stretch = world_->roads().links()[link];
  const RoadSample middle =
      world_->roads().at({stretch.road, (stretch.from.at_m + stretch.to.at_m) / 2});
  if (middle.level != Level::Ground) return 0;
  const Zones& zones = world_->ground.zones();
  const std::optional<uint8_t> district = zones.district_at(middle.position);
  for (const Vec2 way : {middle.forward, -middle.forward, middle.left(), -middle.left()}) {
    if (zones.district_at(middle.position + way * round_m) != district) return 0;
  }
  return district ? uint64_t{1} << *district : 0;
}

// From the end of one way to the end of the next. The seed tips the balance between like routes.
float Tour::cost_s(Way from, Way to) const {
  constexpr float signal_s = 22;
  constexpr float turn_s = 8;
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
    std::ranges::pop_heap(frontier_, std::less{});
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
      std::ranges::push_heap(frontier_, std::less{});
    });
  }
  return false;
}

// To any of the districts with a bit in `wanted`.
bool Tour::search_districts(Way from, uint64_t wanted) {
  return search(from, [&](Way way) {
    // Stopping the search just short of signals would hide what they cost.
    const uint32_t junction = end_of(world_->roads(), way).junction;
    if (junction != no_junction && world_->roads().junctions()[junction].signals) return false;
    return (district_bit(way.link) & wanted) != 0;
  });
}

// Of going to `first`, and then always to the nearest district that is left.
float Tour::round_cost_s(Way from, uint64_t first) {
  float total_s = 0;
  uint64_t left = districts_left_;
  for (uint64_t wanted = first; wanted != 0 && search_districts(from, wanted); wanted = left) {
    from = plan_.front();
    total_s += costs_s_[from.index()];
    for (const Way way : plan_) left &= ~district_bit(way.link);
  }
  return total_s + (left == districts_left_ ? INFINITY : 0);
}

// The nearest is not always the best to start with. Comparing takes a search for each pair of
// districts, so it is done only once, and only for a few.
bool Tour::plan_next_district(Way from) {
  constexpr int most_compared = 6;
  const bool compares =
      !std::exchange(has_started_, true) && std::popcount(districts_left_) <= most_compared;
  uint64_t best = districts_left_;
  float least_s = INFINITY;
  for (uint64_t rest = compares ? districts_left_ : 0; rest != 0; rest &= rest - 1) {
    const uint64_t first = uint64_t{1} << std::countr_zero(rest);
    const float total_s = round_cost_s(from, first);
    if (total_s >= least_s) continue;
    least_s = total_s;
    best = first;
  }
  plan_.clear();
  return search_districts(from, best);
}

std::span<const Way> Tour::plan_after(Way from) {
  if (!plan_.empty()) return plan_;
  if (destination_ && search(from, [this](Way way) { return way == destination_; })) return plan_;
  if (districts_left_ != 0 && plan_next_district(from)) return plan_;
  districts_left_ = 0;
  // Now and then it leaves the side streets for a run on the expressway.
  constexpr uint32_t turns_between_runs = 8;
  const auto is_new_expressway = [this](Way way) {
    return !taken_[way.link] && profile_of(world_->roads(), way).kind == RoadClass::Expressway;
  };
  if (world_->has_city() && wanderings_++ % turns_between_runs == 0 &&
      search(from, is_new_expressway)) {
    return plan_;
  }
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
  if (districts_left_ != 0) districts_left_ &= ~district_bit(way.link);
}

void Tour::head_for(Way way) {
  destination_ = way;
  plan_.clear();
}

}  // namespace lowbeam
