#pragma once

#include <vector>

#include "world/road_graph.hpp"

namespace lowbeam {

// Rise over run to the left, for the bend that a sample is in.
float bank_of_bend(const RoadGraph& roads, uint32_t sample, const RoadStyle& style);

// Turns rough heights, one to a sample, into a surface fit to drive on: with rounded crests, banked
// bends, each junction in one plane, and no step where two roads touch.
void lay_surfaces(RoadGraph& roads, const RoadStyle& style, std::vector<float> heights_m);

}  // namespace lowbeam
