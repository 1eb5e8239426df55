#pragma once

#include <optional>
#include <vector>

#include "sim/simulation.hpp"

namespace lowbeam {

// Fills a snapshot's rivals and markers, and knows where missions start.
class MissionShow {
 public:
  // Which of `Simulation::missions` have a marker in a free drive. None has until this is called.
  void offer(const Simulation& simulation, std::span<const uint32_t> missions);
  // The offered mission whose start the car is in, during a free drive.
  std::optional<uint32_t> offer_under(const Simulation& simulation) const;

  // `t` of the way through the last step. The snapshot's car and camera must be set already, and
  // its spans last until the next call.
  void show(const Simulation& simulation, float t, const Finds& found_before, Snapshot& snapshot);

  struct Start {
    uint32_t mission;
    Pose pose;
    float radius_m;
  };
  std::span<const Start> starts() const { return starts_; }

 private:
  void show_rivals(const Simulation& simulation, float t, Vec3 own_paint);
  void mark_gates(const Simulation& simulation);
  void mark_way(const Simulation& simulation);
  void mark_collectibles(const Simulation& simulation, const Finds& found_before, Vec3 eye);

  std::vector<Start> starts_;
  std::vector<Vec3> collectibles_;
  std::vector<CarSnapshot> rivals_;
  std::vector<Marker> markers_;
};

}  // namespace lowbeam
