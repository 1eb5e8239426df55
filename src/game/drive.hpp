#pragma once

#include "game/camera_rig.hpp"
#include "game/ghost.hpp"
#include "game/mission_show.hpp"
#include "game/timeline.hpp"
#include "game/traces.hpp"
#include "sim/autopilot.hpp"
#include "sim/mission/pilot.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

// Pictures, benchmarks and skipping all go a frame of this length at a time.
inline constexpr double measured_frame_s = 1.0 / 60;

// One car's drive through a world. It turns frames of any length into the simulation's fixed steps,
// and the last two steps into a snapshot.
class Drive {
 public:
  // `world` must outlive it.
  Drive(const World& world, const Outlook& outlook, bool on_autopilot, Car car = built_in_car());

  // Runs the steps that are due `seconds` later.
  void advance(double seconds);
  // The same with a time since the start, which no rounding of frame lengths can drift from.
  void advance_to(double time_s);

  // The same in 60ths of a second, so that the camera ends where it would have in play.
  void skip(double seconds);

  Outlook outlook() const { return simulation().state().weather.outlook(); }
  void set_outlook(const Outlook& outlook) { timeline_.make(outlook); }

  void change_car(Car car);
  void repaint(Vec3 paint) { timeline_.repaint(paint); }
  void restore(const SimState& keyframe);

  // One of `Simulation::missions`, in the car that it lends, from time zero. Throws InputError.
  void start_mission(uint32_t index);
  void leave_mission() { timeline_.make(LeaveMission{}); }

  // How much further `rewinding` can go.
  double rewind_left_s() const;

  // The drive or the mission so far. Throws InputError unless it `has_replay`.
  Replay replay() const { return timeline_.replay(); }
  bool has_replay() const { return timeline_.has_replay(); }
  // From now `advance` plays it, and holds its last step, until `stop_playing` brings back the
  // drive as it was. Throws InputError for a replay of another world.
  void play(Replay replay);
  void stop_playing();
  bool is_playing() const { return timeline_.is_playing(); }
  double playback_length_s() const { return seconds_of(timeline_.last_step()); }
  void seek(double time_s);

  // For the save: the mission's run so far, and the best one, to drive against.
  std::string ghost_of_run() const { return run_.packed(); }
  void set_ghost(std::string_view packed);

  const Car& car() const { return timeline_.car(); }
  uint32_t cars_driven() const { return timeline_.cars_driven(); }
  const Snapshot& snapshot() const { return snapshot_; }
  const Simulation& simulation() const { return timeline_.simulation(); }
  float share_of_roads_driven() const { return autopilot_.route().share_of_roads_driven(); }

  Controls controls;  // the player's; `reset` and `shift` are cleared once a step has taken them
  bool on_autopilot;
  bool rewinding = false;  // `advance` goes back, at twice the speed
  CameraChoice camera;
  float gloom;
  bool shows_flashes = true;
  MissionShow mission_show;
  Finds found_before;  // in earlier drives; these are neither seen nor heard

 private:
  static double seconds_of(uint32_t steps) { return static_cast<double>(steps) / steps_per_second; }

  void step();
  void record_run();
  void go_back_to(double time_s);
  void start_from_here();
  void show(double time_s);
  Weather weather_after(float dt_s) const;

  Timeline timeline_;
  Ghost run_;
  Ghost ghost_;
  Autopilot autopilot_;
  MissionPilot mission_pilot_;
  CameraRig rig_;
  Traces traces_;
  CarState car_before_;
  std::vector<Event> events_;
  std::vector<PropSnapshot> props_;
  std::vector<TrafficSnapshot> traffic_;
  Snapshot snapshot_;
};

}  // namespace lowbeam
