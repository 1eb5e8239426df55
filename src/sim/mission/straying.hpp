#pragma once

#include <optional>

#include "sim/simulation.hpp"

// Where the way is the driver's choice, a car may be far from the mission's course.
namespace lowbeam {

// So far from its leg that a reset leaves it on the nearest road.
bool has_strayed(const MissionState& state, const Mission& mission, Vec3 position);

// The way of the next gate, if the car has strayed and no part of the course leads it there.
std::optional<Way> way_back(const Simulation& simulation);

}  // namespace lowbeam
