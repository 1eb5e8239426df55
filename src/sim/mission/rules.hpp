#pragma once

#include <vector>

#include "sim/controls.hpp"
#include "sim/mission/mission.hpp"

// Winning and losing.
namespace lowbeam {

// The player's part in one step.
struct Conduct {
  const CarState* car;
  const BodyState* before;
  const Controls* controls;
  float rammed_m_s = 0;  // how hard it met a rival
};

// After each step. It reads the step's blows from `events`, and adds its own news there.
void judge(MissionState& state, const Mission& mission, const Conduct& conduct,
           std::vector<Event>& events);

// So far, in the kind's measure.
float result_of(const MissionState& state, const Mission& mission);
bool has_passed(const MissionState& state, const Mission& mission, size_t gate);
// In the course's order; the last once none is left.
size_t first_gate_left(const MissionState& state, const Mission& mission);
// The same, or the nearest that is left where any order will do.
size_t next_gate(const MissionState& state, const Mission& mission, Vec3 position);

}  // namespace lowbeam
