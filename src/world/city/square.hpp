#pragma once

#include <vector>

#include "world/cells.hpp"
#include "world/road_graph.hpp"

namespace lowbeam {

// A tile, or a square of 2^level tiles a side. Whatever has its middle in one belongs to it.
struct Square {
  Int2 coordinates{0};
  int level = 0;

  bool operator==(const Square&) const = default;
  float side_m() const { return tile_m * static_cast<float>(1 << level); }
  Vec2 low() const { return Vec2{coordinates} * side_m(); }
  Vec2 middle() const { return low() + side_m() / 2; }
  bool holds(Vec2 point) const { return cell_of(point, side_m()) == coordinates; }
  // Negative inside.
  float edge_distance(Vec2 point) const {
    return Rectangle{.centre = middle(), .half_m = Vec2{side_m() / 2}}.edge_distance(point);
  }
};

// The links and junctions that come within a distance of a square, each once and in order.
struct Ways {
  Ways(const RoadGraph& roads, const Square& square, float within_m);

  std::vector<uint32_t> links;
  std::vector<uint32_t> junctions;
};

}  // namespace lowbeam
