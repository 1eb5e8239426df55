#pragma once

#include <array>

#include "world/road_graph.hpp"

// Traffic signals are a pure function of the time, so the cars and the lamps cannot disagree.
namespace lowbeam {

enum class Aspect : uint8_t { Red, Amber, Green };

inline constexpr float amber_s = 3;

// One arm's share of its junction's cycle.
struct Signal {
  float period_s = 0;  // zero where there is no signal
  float start_s = 0;
  float green_s = 0;

  bool exists() const { return period_s > 0; }
  float since_green_began_s(double time_s) const {
    const double cycles = (time_s - start_s) / period_s;
    return static_cast<float>(cycles - std::floor(cycles)) * period_s;
  }
  Aspect aspect_at(double time_s) const {
    const float since_s = since_green_began_s(time_s);
    if (since_s < green_s) return Aspect::Green;
    return since_s < green_s + amber_s ? Aspect::Amber : Aspect::Red;
  }
  // Whether people may start across this arm.
  bool shows_walk_at(double time_s) const {
    const float since_s = since_green_began_s(time_s);
    return since_s > green_s + 2 * amber_s && since_s < period_s - 2 * amber_s;
  }
};

// Junctions with no room for a car to wait between them, which work as one. Real crossroads of
// divided roads are such.
class Cluster {
 public:
  Cluster(const RoadGraph& roads, const Junction& member);

  // Their indices, in order.
  std::span<const uint32_t> junctions() const { return std::span(junctions_).first(count_); }

 private:
  std::array<uint32_t, 16> junctions_{};
  size_t count_ = 0;
};

// For the cars that come in by an arm. Arms that face each other are green together.
Signal signal_of(const RoadGraph& roads, const Junction& junction, size_t arm);

}  // namespace lowbeam
