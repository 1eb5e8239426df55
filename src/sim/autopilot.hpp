#pragma once

#include "sim/manoeuvre.hpp"
#include "sim/route.hpp"
#include "sim/simulation.hpp"

namespace lowbeam {

// Drives through the ordinary controls. It is outside the simulation, as a player is.
class Autopilot {
 public:
  explicit Autopilot(const World& world) : route_(world) {}

  // Once a step. If someone else has been driving, it picks up from the nearest road.
  Controls drive(const Simulation& simulation);
  // Along the quickest way there, before the rest of its tour.
  void head_for(Way way) { route_.tour().head_for(way); }
  const Route& route() const { return route_; }

 private:
  float target_speed_m_s(const Simulation& simulation) const;
  bool gives_up(const Simulation& simulation);
  bool must_back_off(const Simulation& simulation);
  Vec2 aim_from(Vec2 position, float speed_m_s) const;
  std::optional<Controls> manoeuvre(const Simulation& simulation, float bearing_rad);
  Controls follow(const Simulation& simulation, float curvature);

  Route route_;
  uint32_t expected_step_ = UINT32_MAX;
  std::optional<Manoeuvre> manoeuvre_;
  Opening opening_;
  float swerve_ = 0;  // added to the steering, to clear the scenery
  float stuck_s_ = 0;
  float blocked_s_ = 0;
  float clear_m_s_ = INFINITY;  // what the traffic and signals allow
};

}  // namespace lowbeam
