#pragma once

#include "game/camera_rig.hpp"
#include "game/car.hpp"
#include "game/traces.hpp"
#include "sim/autopilot.hpp"
#include "sim/simulation.hpp"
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

  Outlook outlook() const { return simulation_.state().weather.outlook(); }
  void set_outlook(const Outlook& outlook) { simulation_.set_outlook(outlook); }

  void change_car(Car car);
  void repaint(Vec3 paint) { car_.paint = paint; }
  void restore(const SimState& keyframe);

  const Car& car() const { return car_; }
  uint32_t cars_driven() const { return cars_driven_; }
  const Snapshot& snapshot() const { return snapshot_; }
  const Simulation& simulation() const { return simulation_; }
  float share_of_roads_driven() const { return autopilot_.route().share_of_roads_driven(); }

  Controls controls;  // the player's; `reset` and `shift` are cleared once a step has taken them
  bool on_autopilot;
  CameraChoice camera;
  bool in_showroom = false;  // the camera looks at the car, whatever its view
  float gloom;
  bool shows_flashes = true;

 private:
  void step();
  Weather weather_after(float dt_s) const;

  Car car_;
  uint32_t cars_driven_ = 1;
  Simulation simulation_;
  Autopilot autopilot_;
  CameraRig rig_;
  Traces traces_;
  CarState car_before_;
  std::vector<Event> events_;
  std::vector<PropSnapshot> props_;
  std::vector<TrafficSnapshot> traffic_;
  Snapshot snapshot_;
};

}  // namespace lowbeam
