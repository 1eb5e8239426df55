#pragma once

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
  Controls turn_round(const Simulation& simulation, float bearing_rad);

  Route route_;
  uint32_t expected_step_ = UINT32_MAX;
  bool backing_ = false;
  float stuck_s_ = 0;
  float clear_m_s_ = INFINITY;  // what the traffic and signals allow
};

}  // namespace lowbeam
