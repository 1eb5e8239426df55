#pragma once

#include "sim/loose_bodies.hpp"
#include "sim/traffic/population.hpp"
#include "snapshot/snapshot.hpp"
#include "world/world.hpp"

namespace lowbeam {

inline constexpr size_t max_wrecks = max_loose_bodies / 2;

// The world's other cars. All that it remembers is in the state and the loose bodies.
class Traffic {
 public:
  // All three must outlive it.
  Traffic(const World& world, TrafficState& state, LooseBodies& loose);
  Traffic(const Traffic&) = delete;
  Traffic& operator=(const Traffic&) = delete;
  ~Traffic() = default;

  // Fills the state with the world's cars, or a share of them, at step zero.
  void populate(const RoadUser& player, float share = 1, float clear_m = 22);
  // Those that `populate` left out take to the road one by one, out of sight.
  void bring_all_out();
  // Once the state has been replaced by that of `step`.
  void read_state(uint32_t step);
  // Before the physics' step, since a car that is about to be hit joins the loose bodies.
  void step(const RoadUser& player, std::span<const RoadUser> rivals = {});

  // The cars near the player, and those of the district that `camera` faces, `ago_s` before now.
  void describe(const Pose& camera, float ago_s, std::vector<TrafficSnapshot>& cars) const;

  // Whether a car could be put down there: on no other, where those behind it could stop, and
  // with no wreck or jam ahead.
  bool has_room_for(const Pose& frame) const;
  // Within 20 m.
  bool is_wreck_ahead_of(const Pose& frame) const;

  const Fleet& fleet() const { return fleet_; }
  const LooseBodies& loose() const { return *loose_; }

 private:
  void list_users(const RoadUser& player);
  void wreck_those_hit();
  void wreck(uint32_t car);
  void clear_far_wrecks();
  void remove_wreck(uint32_t car);

  TrafficState* state_;
  LooseBodies* loose_;
  uint32_t seed_;
  LaneGraph graph_;
  Population population_;
  Fleet fleet_;
  std::vector<RoadUser> users_;  // the player, then the wrecks and the rivals
  std::vector<uint32_t> due_;
};

// A body that lies among the traffic, as drivers see it. `half_m` is of a box about its centre.
RoadUser road_user_of(const BodyState& body, Vec3 half_m);

}  // namespace lowbeam
