#pragma once

#include <vector>

#include "world/city/building.hpp"
#include "world/ground.hpp"

namespace lowbeam {

// Lines the streets and avenues of each district with buildings, shoulder to shoulder. Like the
// land, they do not depend on the world's seed.
std::vector<Building> plan_buildings(const WorldFile& file, const Ground& ground);

}  // namespace lowbeam
