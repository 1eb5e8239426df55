#pragma once

#include "world/ground.hpp"
#include "world/site.hpp"

// One street: shops in the middle, houses toward its ends, pavements and lamps.
namespace lowbeam {

Plot plan_town(const SiteSpec& spec, const RoadGraph& roads, const RoadStyle& style);
Site build_town(const SiteSpec& spec, const Ground& ground, const RoadStyle& style);

}  // namespace lowbeam
