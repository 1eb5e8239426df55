#pragma once

#include "world/ground.hpp"
#include "world/site.hpp"

// A filling station: forecourt, canopy, pumps, shop and a sign on a pole.
namespace lowbeam {

Plot plan_station(const SiteSpec& spec, const RoadGraph& roads, const RoadStyle& style);
Site build_station(const SiteSpec& spec, const Ground& ground, const RoadStyle& style);

}  // namespace lowbeam
