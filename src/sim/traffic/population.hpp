#pragma once

#include "sim/traffic/driver.hpp"

namespace lowbeam {

// Keeps the streets round the player as busy as their kind should be, by moving cars from far away
// to the edge of the player's district. Up to half of them are there.
class Population {
 public:
  Population(const LaneGraph& graph, uint32_t cars);

  // Fewer than were asked for if the roads cannot hold them.
  uint32_t cars() const { return cars_; }
  // Puts every car of the fleet on the road, none of them within `clear_m` of the player.
  void scatter(Fleet& fleet, Vec2 player, float clear_m) const;
  // Once a step. It moves one car at most.
  void replenish(Fleet& fleet, const RoadUser& player, uint32_t& wanted) const;

 private:
  struct Berth {
    uint32_t lane;
    float along_m;
  };

  uint32_t wanted_round(const Fleet& fleet, Vec2 player) const;
  bool place(Fleet& fleet, uint32_t index, uint32_t berth) const;

  uint32_t cars_;
  // As many on each lane as it should have cars.
  std::vector<Berth> berths_;
  std::vector<Vec2> spots_;
};

}  // namespace lowbeam
