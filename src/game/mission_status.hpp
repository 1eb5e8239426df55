#pragma once

#include <optional>
#include <string_view>

#include "sim/simulation.hpp"

namespace lowbeam {

// All that the HUD, the map and the results need. It lasts until the next mission starts.
struct MissionStatus {
  const Mission* mission = nullptr;  // null in a free drive; it has the spec, course and medals
  Phase phase = Phase::FreeDrive;
  float countdown_s = 0;
  float elapsed_s = 0;
  float left_s = INFINITY;       // until the mission is lost, where the clock is the opponent
  std::string_view objective;    // what to do now; or at the end, how it went
  Prompt prompt = Prompt::None;  // the control that the lesson's objective is about
  uint32_t place = 0;            // from 1, in a race
  uint32_t racers = 0;
  uint32_t lap = 0;  // from 1, on a circuit
  uint32_t laps = 0;
  uint32_t gates_passed = 0;
  uint32_t gate_count = 0;
  float split_s = 0;      // the time at the last gate passed
  float split_gap_s = 0;  // behind an even pace for gold there, on a timed and marked route
  Measure measure = Measure::Seconds;
  float result = 0;             // so far, in that measure
  float chain = 0;              // a drift's points that are not yet banked
  Medal medal = Medal::None;    // once won
  std::string_view meter_name;  // empty where there is no gauge
  float meter = 0;              // from 0 to 1
  Vec3 target{0};               // the next gate or stop, or the car to catch
  // Where the way is marked, the rest of it. Otherwise a map finds its own to `target`.
  std::span<const CoursePoint> route_ahead;
};

MissionStatus status_of(const Simulation& simulation);

}  // namespace lowbeam
