#pragma once

#include "core/random.hpp"
#include "game/build/plan.hpp"

namespace lowbeam::build {

// A use of a tool such as a player might make within `radius_m` of a point, for tests and
// benchmarks. The rules refuse many.
ToolUse random_use(const World& world, Tool tool, Vec2 centre, float radius_m, Random& random);

}  // namespace lowbeam::build
