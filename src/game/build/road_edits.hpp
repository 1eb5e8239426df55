#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// A road or a bridge along the use's path, joined to whatever it meets.
Plan plan_road(const World& world, const ToolUse& use);
// Carries the point of road under the path's start to its end, with every road that shares it.
Plan plan_move(const World& world, const ToolUse& use);
// Of the stretch between junctions that holds a sample.
Plan plan_road_removal(const World& world, uint32_t sample);

}  // namespace lowbeam::build
