#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// Roughly, for the history to know what a copy costs.
size_t bytes_of(const BuiltSpec& built);

// Near a road, it faces it and keeps its garden off it.
Plan plan_house(const World& world, const ToolUse& use);
// On or near a road, it stands at the verge.
Plan plan_lamp(const World& world, const ToolUse& use);
Plan plan_station(const World& world, const ToolUse& use);

}  // namespace lowbeam::build
