#pragma once

#include "world/mission_spec.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Those of the world's file. If it has none but a builder's races, whose ids start with "own-", a
// set made up from its roads follows: one of each kind, or fewer where the roads are too few to
// keep the routes apart. The same world always gets the same.
std::vector<MissionSpec> missions_of(const World& world);

}  // namespace lowbeam
