#pragma once

#include "mesh/car_model.hpp"
#include "sim/clock.hpp"
#include "sim/traffic/lane_graph.hpp"
#include "sim/traffic/traffic_state.hpp"

namespace lowbeam {

// What never changes about a car and its driver.
struct Traits {
  BodyStyle style = BodyStyle::Saloon;
  Vec2 half_m{1};  // across, along
  float accel_m_s2 = 2;
  float haste = 1;  // scales every speed limit
  float politeness = 0.25f;
};

// Something on the road, as a driver sees it: the player's car, a wreck or a car of the traffic.
struct RoadUser {
  Rectangle footprint;
  float height_m = 0;  // of its underside
  Vec2 velocity{0};
  float waited_s = 0;  // for how long the player has stood

  bool is_standing() const { return length_squared(velocity) < 1; }
  bool is_level_with(Vec3 point) const { return std::abs(point.y - height_m) < 3; }
};

struct Motion {
  float along_m = 0;
  float speed_m_s = 0;
};

// The back or front of a car, as another in the same lane sees it.
struct Bumper {
  float along_m = INFINITY;
  float speed_m_s = 0;
};

// The cars on the lane graph: where each is at any time, and who is behind whom. It decides
// nothing.
class Fleet {
 public:
  // Both must outlive it.
  Fleet(const LaneGraph& graph, TrafficState& state, uint32_t seed);
  // Once the state has been replaced. All that is not in the state follows from it.
  void read_state();

  const LaneGraph& graph() const { return *graph_; }
  uint32_t size() const { return static_cast<uint32_t>(state_->cars.size()); }
  TrafficCar& car(uint32_t index) { return state_->cars[index]; }
  const TrafficCar& car(uint32_t index) const { return state_->cars[index]; }
  const Traits& traits(uint32_t index) const { return traits_[index]; }
  Random& random() { return state_->random; }

  // `later_s` after `now`.
  Motion motion(uint32_t index, float later_s = 0) const {
    const TrafficCar& it = car(index);
    float elapsed_s = static_cast<float>(now - it.step) * step_s + later_s;
    if (it.speed_m_s + it.accel_m_s2 * elapsed_s < 0) elapsed_s = it.speed_m_s / -it.accel_m_s2;
    const float speed_m_s = std::max(0.0f, it.speed_m_s + it.accel_m_s2 * elapsed_s);
    return {it.along_m + (it.speed_m_s + speed_m_s) / 2 * elapsed_s, speed_m_s};
  }
  // On the middle of the lanes and the turn that it follows.
  Spot spot(const TrafficCar& car, float along_m) const;
  // Its centre, on the road, with the heading of its body.
  Spot stance(const TrafficCar& car, float along_m) const;
  RoadUser road_user(uint32_t index) const;

  // Of one lane: its entries, and how many berths they take.
  uint32_t first_in(uint32_t lane) const { return queues_[lane].first; }
  uint32_t last_in(uint32_t lane) const { return queues_[lane].last; }
  uint32_t count_in(uint32_t lane) const { return queues_[lane].count; }
  const Neighbours& neighbours(uint32_t entry) const { return car(entry / 2).entries[entry % 2]; }
  bool is_borrower(uint32_t entry) const {
    return entry != no_index && entry % 2 == 1 && car(entry / 2).sidestep.borrows != 0;
  }
  // The entries on either side of a place.
  Neighbours around(uint32_t lane, float along_m) const;
  // `end` is 1 for the front and -1 for the back.
  Bumper bumper(uint32_t entry, float end) const;
  // The back of `entry`. With none, that of the last car to claim a turn out of the lane.
  Bumper leader(uint32_t lane, uint32_t entry) const;
  void insert(uint32_t entry, uint32_t lane, Neighbours between);
  void erase(uint32_t entry, uint32_t lane);

  // The cars that hold turns of a crossing, from the latest back through `earlier_claim`.
  uint32_t latest_claim(uint32_t crossing) const { return latest_claims_[crossing]; }
  void claim(uint32_t index);
  // Only for the latest car out of its lane, and before the stop line.
  void withdraw_claim(uint32_t index);
  void release_claim(uint32_t index);

  void end_sidestep(uint32_t index);
  void take_off_road(uint32_t index);

  // In order.
  std::span<const uint32_t> near_cars() const { return near_; }
  std::span<const uint32_t> district_cars() const { return in_district_; }  // the near ones too
  void set_remove(uint32_t index, Remove remove);

  float waited_s(const TrafficCar& car) const {
    return static_cast<float>(now - car.moved_step) * step_s;
  }
  double time_s() const { return static_cast<double>(now) / steps_per_second; }

  uint32_t now = 0;  // the step

 private:
  struct Queue {
    uint32_t first = no_index;
    uint32_t last = no_index;
    uint32_t count = 0;
  };

  void count_entry(uint32_t entry, uint32_t lane);
  uint32_t crossing_of(uint32_t turn) const {
    return graph_->lanes()[graph_->turns()[turn].from].crossing;
  }

  const LaneGraph* graph_;
  TrafficState* state_;
  uint32_t seed_;
  std::vector<Traits> traits_;
  std::vector<Queue> queues_;
  std::vector<uint32_t> latest_claims_;
  std::vector<uint32_t> near_;
  std::vector<uint32_t> in_district_;
};

}  // namespace lowbeam
