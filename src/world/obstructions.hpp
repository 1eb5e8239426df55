#pragma once

#include <vector>

#include "world/road_graph.hpp"

namespace lowbeam {

// For each link, whether it is no way for a car. A map can ask for a bridge or a tunnel where no
// grade gives it room, and it then runs into the road that it should pass.
std::vector<bool> find_obstructed_links(const RoadGraph& roads);

}  // namespace lowbeam
