#pragma once

#include <vector>

#include "import/map_network.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// Joins a network's edges into roads that run on through junctions, each with few points.
std::vector<RoadSpec> roads_of(const Network& network);

}  // namespace lowbeam
