#pragma once

#include "sim/simulation.hpp"

// Drives that show a world's missions to be fair and its collectibles to be within reach.
namespace lowbeam {

enum class TestDriver : uint8_t { Autopilot, HalfThrottle, Parked };

// Runs a mission to its end through the ordinary controls, and leaves `simulation` there. The
// lesson has no limit, so it is given up after five minutes. Throws InputError.
void try_mission(Simulation& simulation, uint32_t index, TestDriver driver);

// Whether a car that starts from rest, on a road that leads from the world's spawn, can drive to
// it.
bool try_collectible(Simulation& simulation, size_t index);

// For each mission, the greatest share of its route that one other mission drives too. Throws
// InputError for a route that cannot be driven.
std::vector<float> most_shared(const World& world, std::span<const MissionSpec> missions);

}  // namespace lowbeam
