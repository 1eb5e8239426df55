#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// Of whatever is under the hand. Small things come before large ones.
Plan plan_removal(const World& world, const ToolUse& use);

}  // namespace lowbeam::build
