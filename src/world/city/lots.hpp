#pragma once

#include <vector>

#include "world/city/building.hpp"
#include "world/ground.hpp"

namespace lowbeam {

struct LotCache;

// Lines the streets and avenues of each district with buildings, shoulder to shoulder. Like the
// land, they do not depend on the world's seed, and an edit changes only those near it.
std::vector<Building> plan_buildings(const WorldFile& file, const Ground& ground,
                                     LotCache* cache = nullptr);

}  // namespace lowbeam
