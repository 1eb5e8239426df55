#pragma once

#include <span>
#include <vector>

#include "world/city/city_spec.hpp"

namespace lowbeam {

// Distances to outlines are not measured past this.
inline constexpr float far_from_edge_m = 16;

// An area of the map, indexed so that a question costs about the same whatever its outline. Where
// it reaches the map's border, it carries on outward without end.
class Region {
 public:
  struct Edge {
    Vec2 from;
    Vec2 to;
  };

  Region() = default;
  Region(const Rings& rings, Vec2 map_size_m);

  // Negative inside, and at most `far_from_edge_m` either way.
  float edge_distance(Vec2 point) const;
  bool contains(Vec2 point) const { return edge_distance(point) < 0; }
  // Without those that lie along the map's border.
  std::span<const Edge> edges() const { return edges_; }

 private:
  struct Cell {
    uint32_t first_edge = 0;
    bool middle_inside = false;
  };

  Vec2 middle_of(Int2 cell) const;
  void mark_insides(const Rings& rings);
  void index_edges();

  Vec2 limit_m_{0};
  Int2 first_cell_{0};
  Int2 size_{0};
  std::vector<Edge> edges_;
  std::vector<Cell> cells_;  // and one more, to end the last
  std::vector<uint32_t> near_edges_;
};

inline Vec2 offset_from_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 span = to - from;
  const float share = saturate(dot(point - from, span) / std::max(length_squared(span), 1e-9f));
  return point - from - span * share;
}

inline float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  return length(offset_from_segment(point, from, to));
}

}  // namespace lowbeam
