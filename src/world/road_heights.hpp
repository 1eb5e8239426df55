#pragma once

#include <array>
#include <vector>

#include "world/ground.hpp"

namespace lowbeam {

// Rise over run, by `RoadClass`. A ramp that has to gain headroom in a short way may be steeper.
inline constexpr std::array<float, 5> max_grades{0.12f, 0.15f, 0.11f, 0.07f, 0.1f};
inline constexpr float max_ramp_grade = 0.18f;

// The file's roads with their widths settled, and ramps turned to suit the side that traffic keeps.
std::vector<RoadSpec> roads_as_driven(const WorldFile& file);

// Gives every sample its height, grade and bank. Of `ground` it asks only about the land,
// the water and the plots.
void solve_road_heights(RoadGraph& roads, const RoadStyle& style, const Ground& ground);

}  // namespace lowbeam
