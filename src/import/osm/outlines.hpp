#pragma once

#include <span>
#include <vector>

#include "import/osm/osm_map.hpp"
#include "world/city/city_spec.hpp"

// From ways to rings. A ring does not repeat its first point.
namespace lowbeam::osm {

using Line = std::vector<Vec2>;

struct Lines {
  Rings closed;
  std::vector<Line> open;
};

// Joins ways end to end, turning them round only if they are not `directed`. `points` holds each
// node's place on the map.
Lines join_ways(const Map& map, std::span<const Vec2> points, std::span<const uint32_t> ways,
                bool directed);
// Closes open lines by the shortest gaps, unless that would be mostly guesswork.
bool close_gaps(Lines& lines);

// Positive if it runs anticlockwise, seen from above.
float area_m2(const Line& ring);
// Each within a map whose centre is the origin. A ring that is left with nothing is dropped.
Rings clipped(const Rings& rings, Vec2 half_m);
std::vector<Line> clipped(const Line& line, Vec2 half_m);
// With points in whole centimetres, and no more of them than keep it within the tolerance.
Line simplified(const Line& line, float tolerance_m);

// The water to the right of a coastline. Where that stops short, it is carried on to the map's
// edge.
Rings sea_of(Lines coast, Vec2 half_m);

}  // namespace lowbeam::osm
