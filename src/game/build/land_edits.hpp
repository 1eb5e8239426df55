#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// Spreads `use.seconds` of raising, lowering, smoothing or flattening along the path.
Plan plan_brush(const World& world, const ToolUse& use);
// Sets the water's level to that of the ground under the hand.
Plan plan_flood(const World& world, const ToolUse& use);
// Takes away the river, lake or sea under the hand.
Plan plan_drain(const World& world, const ToolUse& use);
// A wood or a clearing: within the path, or else a clump of the brush's size.
Plan plan_woods(const World& world, const ToolUse& use);

}  // namespace lowbeam::build
