#pragma once

#include "sim/traffic/traffic.hpp"

namespace lowbeam {

// How fast a car that keeps to no lane may go now, and still stop for the cars ahead, a red light
// or those with right of way. `line` is where it means to drive: points on the road a few metres
// apart, from its own place to beyond its braking distance. Infinite where nothing is in the way.
float safe_speed_m_s(const Traffic& traffic, const RoadGraph& roads, std::span<const Vec3> line,
                     const RoadUser& car);

}  // namespace lowbeam
