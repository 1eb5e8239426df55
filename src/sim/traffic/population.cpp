#include "sim/traffic/population.hpp"

#include <numeric>

namespace lowbeam {
namespace {

constexpr float appears_beyond_m = 380;
constexpr float vanishes_beyond_m = 650;
constexpr float densest_m = 24;  // between cars, however many are asked for
constexpr float lane_end_m = 9;  // none is put this near a crossing
// Only the player's district is seen, so a larger world makes do with moving these about. It is
// then as busy there as with all of its cars, and costs no more to run or to keep than a small one.
constexpr uint32_t most_driven = 3000;

// A car that is waiting is never taken, so no jam is cleared by this.
uint32_t find_spare_car(Fleet& fleet, Vec2 player) {
  for (int tries = 0; tries < 8; ++tries) {
    const uint32_t index = fleet.random().below(fleet.size());
    const TrafficCar& car = fleet.car(index);
    const bool is_driving_far_off =
        car.speed_m_s > 4 && distance(car.spot, player) > vanishes_beyond_m;
    if (car.lane == no_index ? car.wrecked == 0 : is_driving_far_off) return index;
  }
  return no_index;
}

}  // namespace

Population::Population(const LaneGraph& graph, uint32_t cars) {
  const auto usable_m = [](const Lane& lane) {
    return std::max(0.0f, lane.path.length_m - 2 * lane_end_m);
  };
  float usual = 1;
  for (const Lane& lane : graph.lanes()) usual += usable_m(lane) * lane.cars_per_km / 1000;
  // Round the player the roads are about twice as busy as elsewhere, until they are as busy as
  // usual.
  const float share = static_cast<float>(cars) / usual;
  const float crowding = std::max(std::min(2.2f * share, 1.0f), 1.1f * share);

  float owed = 0;
  for (uint32_t i = 0; i < graph.lanes().size(); ++i) {
    const Lane& lane = graph.lanes()[i];
    owed += lane.path.length_m * std::min(lane.cars_per_km * crowding / 1000, 1 / densest_m);
    const int count =
        usable_m(lane) > 0 ? static_cast<int>(std::min(owed, 1 + usable_m(lane) / densest_m)) : 0;
    owed = std::min(owed - static_cast<float>(count), 2.0f);
    for (int k = 0; k < count; ++k) {
      const float along = (static_cast<float>(k) + 0.3f + 0.4f * unit_from_hash(hash_pair(i, k))) /
                          static_cast<float>(count);
      berths_.push_back({i, lane_end_m + usable_m(lane) * along});
      spots_.push_back(on_map(graph.paths().spot(lane.path, berths_.back().along_m).position));
    }
  }
  cars_ = std::min({cars, static_cast<uint32_t>(berths_.size()), most_driven});
}

uint32_t Population::wanted_round(const Fleet& fleet, Vec2 player) const {
  const auto count = std::ranges::count_if(
      spots_, [&](Vec2 spot) { return length_squared(spot - player) < square(district_m); });
  return std::min(static_cast<uint32_t>(count), (cars_ + 1) / 2) * fleet.size() /
         std::max(cars_, 1U);
}

// Only where it, and the car behind it, would not have to brake hard.
bool Population::place(Fleet& fleet, uint32_t index, uint32_t berth) const {
  const auto [lane_index, along_m] = berths_[berth];
  const Lane& lane = fleet.graph().lanes()[lane_index];
  if (fleet.count_in(lane_index) >= lane.berths) return false;
  const Neighbours gap = fleet.around(lane_index, along_m);
  const Bumper leader = fleet.leader(lane_index, gap.ahead);
  const float room_m =
      std::min(leader.along_m, lane.path.length_m) - along_m - 2 * largest_half_m.y;
  if (room_m < 0 || (gap.ahead != no_index && gap.ahead % 2 == 1)) return false;
  const float speed_m_s = std::min({0.85f * fleet.graph().paths().speed_m_s(lane.path, along_m),
                                    std::sqrt(comfortable_m_s2 * room_m), room_m / headway_s});
  if (gap.behind != no_index) {
    const Bumper nose = fleet.bumper(gap.behind, 1);
    const float gap_m = along_m - largest_half_m.y - nose.along_m;
    if (gap.behind % 2 == 1 || Pace{nose.speed_m_s}.behind_m_s2(gap_m, speed_m_s) < -1) {
      return false;
    }
  }
  if (fleet.car(index).lane != no_index) fleet.take_off_road(index);
  fleet.car(index) = {.lane = lane_index,
                      .step = fleet.now,
                      .along_m = along_m,
                      .speed_m_s = speed_m_s,
                      .spot = spots_[berth],
                      .placed_step = fleet.now,
                      .moved_step = fleet.now};
  fleet.insert(2 * index, lane_index, fleet.around(lane_index, along_m));
  return true;
}

void Population::scatter(Fleet& fleet, Vec2 player, float clear_m) const {
  std::vector<uint32_t> order(berths_.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[fleet.random().below(i)]);
  uint32_t placed = 0;
  for (const bool in_district : {true, false}) {
    const uint32_t wanted = in_district ? wanted_round(fleet, player) : fleet.size();
    for (const uint32_t berth : order) {
      const float distance_m = distance(spots_[berth], player);
      const bool fits = distance_m > clear_m && (!in_district || distance_m < district_m);
      if (placed < wanted && fits && place(fleet, placed, berth)) ++placed;
    }
  }
}

void Population::replenish(Fleet& fleet, const RoadUser& player, uint32_t& wanted) const {
  // There are about two berths to a car, or more where fewer are driven than were asked for.
  const size_t tries = 24 * (1 + berths_.size() / (size_t{3} * most_driven));
  const Vec2 centre = player.footprint.centre;
  if (fleet.now % (steps_per_second / 2) == 0) wanted = wanted_round(fleet, centre);
  const uint32_t car = find_spare_car(fleet, centre);
  if (car == no_index) return;
  const bool is_short = fleet.district_cars().size() < wanted;
  if (!is_short && fleet.car(car).lane != no_index) return;
  for (size_t i = 0; i < tries; ++i) {
    const uint32_t berth = fleet.random().below(berths_.size());
    const Vec2 offset = spots_[berth] - centre;
    const float squared = length_squared(offset);
    // A player who drives fast leaves the district behind full, and the one ahead empty.
    const bool is_needed =
        squared < square(district_m) && dot(offset, player.velocity) > -4 * district_m;
    if (squared > square(appears_beyond_m) && (is_needed || !is_short) &&
        place(fleet, car, berth)) {
      if (is_needed) fleet.set_remove(car, Remove::InDistrict);
      return;
    }
  }
}

}  // namespace lowbeam
