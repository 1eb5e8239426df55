#pragma once

#include "physics/rigid_world.hpp"
#include "sim/car.hpp"
#include "sim/clock.hpp"
#include "sim/props.hpp"
#include "sim/scenery.hpp"
#include "sim/traffic/traffic.hpp"
#include "sim/weather.hpp"
#include "world/ways.hpp"
#include "world/world.hpp"

namespace lowbeam {

inline constexpr uint32_t steps_per_keyframe = 30;

struct Tally {
  uint32_t whole_metres = 0;
  float part_metre = 0;         // kept apart, since a float's sum would stall on a long drive
  uint32_t off_road_steps = 0;  // with any wheel off the asphalt
  uint32_t impacts = 0;
  uint32_t resets = 0;
  uint32_t steps_since_blow = UINT32_MAX / 2;

  double distance_m() const { return whole_metres + static_cast<double>(part_metre); }
};

// All that the future depends on, besides the world and the controls.
struct SimState {
  uint32_t step = 0;
  CarState car;
  LooseBodies loose;
  WeatherState weather;
  uint32_t steps_in_service = 0;  // for which the car has stood at a filling station
  Tally tally;                    // the last of what is hashed as one run of bytes
  TrafficState traffic;

  bool is_keyframe() const { return step % steps_per_keyframe == 0; }
  uint64_t hash() const;
};

// The same world, state and controls give the same bits on every platform.
class Simulation {
 public:
  // Starts at the world's spawn. `world` must outlive it.
  Simulation(const World& world, const CarSpec& spec, const Outlook& outlook = {});

  void step(const Controls& controls);
  // An input, like the controls: a replay must repeat it at the same step.
  void set_outlook(const Outlook& outlook) { state_.weather.set(outlook); }
  // Another input: a new car, on the nearest road.
  void change_car(const CarSpec& spec);
  // Only a keyframe can be restored: between them Bullet holds contacts that the state does not.
  void restore(const SimState& keyframe);

  const SimState& state() const { return state_; }
  // What happened in the last step.
  std::span<const Event> events() const { return events_; }
  const CarSpec& car_spec() const { return spec_; }
  const Traffic& traffic() const { return traffic_; }
  // The player's car, as other drivers see it.
  RoadUser road_user() const;
  const World& world() const { return *world_; }
  // Knows the obstacles within about 14 m of the car.
  const RigidWorld& physics() const { return physics_; }

 private:
  void rebuild_physics();
  void reset_to_road();
  void move_bodies(const Load& car_load);
  void repair_at_station();
  void update_tally(Vec3 moved_m);

  const World* world_;
  CarSpec spec_;
  RigidWorld physics_;
  Scenery scenery_;
  Props props_;
  SimState state_;
  AwakeBodies awake_;
  Traffic traffic_;
  std::vector<Event> events_;

  // Kept only for their memory.
  std::vector<Body> bodies_;
  std::vector<Obstacle> obstacles_;
  std::vector<Load> loads_;
};

// On the road, facing the way that the lane goes.
Pose lane_pose(const World& world, const LanePlace& where);

}  // namespace lowbeam
