#pragma once

#include "physics/rigid_world.hpp"
#include "sim/car.hpp"
#include "sim/clock.hpp"
#include "sim/mission/mission.hpp"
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
  MissionState mission;
  Finds finds;  // since the drive or the mission began
  Tally tally;  // the last of what is hashed as one run of bytes
  TrafficState traffic;

  bool is_keyframe() const { return step % steps_per_keyframe == 0; }
  uint64_t hash() const;
};

// The same world, state and controls give the same bits on every platform.
class Simulation {
 public:
  // Starts at the world's spawn. `world` must outlive it.
  Simulation(const World& world, const CarSpec& spec, const Outlook& outlook = {});

  // Replaces the whole state with that of a new simulation.
  void restart(const CarSpec& spec, const Outlook& outlook);
  void step(const Controls& wanted);
  // An input, like the controls: a replay must repeat it at the same step.
  void set_outlook(const Outlook& outlook) { state_.weather.set(outlook); }
  // Another input: a new car, on the nearest road. It leaves any mission.
  void change_car(const CarSpec& spec);
  // Another: it replaces the whole state, from step zero, with one that depends on the world and
  // its arguments alone. `spec` is the car that the mission names. Throws InputError, and changes
  // nothing, for a mission whose route cannot be driven.
  void start_mission(uint32_t index, const CarSpec& spec);
  // Another: the drive goes on from where the car is.
  void leave_mission();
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

  // The world's own, or else a set that is made when this is first called.
  std::span<const MissionSpec> missions() const;
  // Null in a free drive.
  const Mission* mission() const { return state_.mission.is_on() ? &mission_ : nullptr; }
  // As it was before the last step.
  const CarState& rival_before(size_t rival) const { return rivals_before_[rival]; }
  // Replaces `users` with what one of a mission's cars must mind. The player's is 0.
  void list_users_round(size_t car, std::vector<RoadUser>& users) const;

 private:
  void gather_obstacles(Vec2 spot, float reach_m);
  void rebuild_physics();
  void reset_to_road();
  void move_bodies(const Load& car_load);
  void repair_at_station();
  void update_tally(Vec3 moved_m);

  void load_mission(uint32_t index);
  std::optional<Pose> place_on_course();
  size_t first_rival_body() const { return 1 + awake_.slots().size(); }
  void drive_rivals();
  bool read_back_rivals();
  void judge_mission(const Controls& controls, const BodyState& before);
  void pick_up_collectibles();

  const World* world_;
  CarSpec spec_;
  RigidWorld physics_;
  Scenery scenery_;
  Props props_;
  SimState state_;
  AwakeBodies awake_;
  Traffic traffic_;
  std::vector<Event> events_;
  mutable std::optional<std::vector<MissionSpec>> missions_;
  Mission mission_;  // the last that was started
  std::array<CarState, max_rivals> rivals_before_;

  // Kept only for their memory.
  std::vector<Body> bodies_;
  std::vector<Obstacle> obstacles_;
  std::vector<Load> loads_;
  std::vector<Load> rival_loads_;
  std::vector<RoadUser> users_;
  std::vector<Touch> touches_;
};

// On the road, facing the way that the lane goes.
Pose lane_pose(const World& world, const LanePlace& where);

}  // namespace lowbeam
