#pragma once

#include <vector>

#include "world/ground.hpp"

namespace lowbeam {

// The file's roads with their widths settled, and ramps turned to suit the side that traffic keeps.
std::vector<RoadSpec> roads_as_driven(const WorldFile& file);

// Rise over run to the left, for the bend that a sample is in.
float bank_of_bend(const RoadGraph& roads, uint32_t sample, const RoadStyle& style);

// Gives every sample its height, grade, bank and level. Of `ground` it asks only about the land
// and the water.
void solve_road_heights(RoadGraph& roads, const WorldFile& file, const Ground& ground);

}  // namespace lowbeam
