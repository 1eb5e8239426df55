#include "sim/tour.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lowbeam {

Tour::Tour(const World& world)
    : world_(&world),
      finder_(world.roads(), world.file.seed),
      reach_(world.roads(), finder_.obstructed()),
      districts_left_((uint64_t{1} << world.file.city.districts.size()) - 1),
      taken_(world.roads().links().size()) {
  plan_.reserve(2 * taken_.size());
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

bool Tour::search(Way from, const auto& is_goal, bool escapes) {
  const std::span<const Way> found = finder_.nearest(from, is_goal, escapes);
  if (!found.empty()) plan_.assign(found.rbegin(), found.rend());
  return !found.empty();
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
    total_s += finder_.seconds_to(from);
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

// Streets that lead somewhere come first, then long dead ends, then alleys and scraps. It never
// chooses an alley that it would have to turn round in.
int Tour::rank_of(Way way) const {
  constexpr float short_m = 30;
  constexpr float long_m = 90;
  const RoadGraph& roads = world_->roads();
  if (profile_of(roads, way).is_narrow()) return reach_.is_on_circuit(way) ? 2 : 3;
  const float length_m = length_of(roads, way);
  if (length_m < short_m) return 2;
  if (reach_.is_on_circuit(way)) return 0;
  return length_m > long_m ? 1 : 2;
}

// To the nearest road that it has not taken and can come back from.
bool Tour::wander(Way from) {
  for (int rank = 0; rank < 3; ++rank) {
    const auto is_wanted = [&](Way way) {
      return !taken_[way.link] && reach_.can_return(from, way) && rank_of(way) <= rank;
    };
    if (search(from, is_wanted)) return true;
  }
  return false;
}

std::span<const Way> Tour::plan_after(Way from) {
  if (!plan_.empty()) return plan_;
  if (destination_ && search(from, [this](Way way) { return way == destination_; })) return plan_;
  if (districts_left_ != 0 && plan_next_district(from)) return plan_;
  districts_left_ = 0;
  // Now and then it leaves the side streets for a run on the expressway.
  constexpr uint32_t goals_in_a_round = 8;
  constexpr uint32_t goals_in_a_run = 4;
  const auto is_new_expressway = [this](Way way) {
    return !taken_[way.link] && reach_.is_in_town(way) &&
           profile_of(world_->roads(), way).kind == RoadClass::Expressway;
  };
  if (world_->has_city() && wanderings_++ % goals_in_a_round < goals_in_a_run &&
      search(from, is_new_expressway)) {
    return plan_;
  }
  const auto is_in_town = [this](Way way) { return reach_.is_in_town(way); };
  if ((!is_in_town(from) && search(from, is_in_town, true)) || wander(from)) return plan_;
  taken_.assign(taken_.size(), false);
  if (!wander(from)) search(from, [](Way) { return true; }, true);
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
