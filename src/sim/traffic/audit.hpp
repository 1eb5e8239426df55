#pragma once

#include "sim/traffic/fleet.hpp"

namespace lowbeam {

// Watches the cars that keep to lanes, and judges them by where their bodies are alone. It is
// outside the simulation, since looking at every car costs more than driving it.
class TrafficAudit {
 public:
  struct Sighting : RoadUser {
    uint32_t car = 0;
  };

  // As often as wanted: it looks five times a second, in which no two cars can pass through each
  // other.
  void watch(const Fleet& fleet);
  void record(double time_s, std::span<const Sighting> cars);

  // Each pair counts once for as long as it overlaps.
  uint32_t collisions() const { return collisions_; }
  double mean_kmh() const;
  // The longest that any car took to get two lengths further.
  double longest_wait_s() const { return longest_wait_s_; }
  Vec2 longest_wait_at() const { return longest_wait_at_; }
  // The pairs that overlapped at the last look.
  std::span<const std::pair<uint32_t, uint32_t>> touching() const { return touching_; }

 private:
  struct Halt {
    Vec2 spot{INFINITY};
    double since_s = 0;
  };

  void find_overlaps(std::span<const Sighting> cars);

  std::vector<Sighting> sightings_;
  std::vector<Halt> halts_;
  std::vector<std::pair<float, uint32_t>> sweep_;
  std::vector<std::pair<uint32_t, uint32_t>> touching_;
  uint32_t next_step_ = 0;
  uint32_t collisions_ = 0;
  double speeds_m_s_ = 0;
  double speed_count_ = 0;
  double longest_wait_s_ = 0;
  Vec2 longest_wait_at_{0};
};

}  // namespace lowbeam
