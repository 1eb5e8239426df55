#pragma once

#include <span>

#include "world/city/city_spec.hpp"

// The plans of buildings. A tidy one has the inside on the left of every edge, so its courtyards
// wind the other way from its outer walls.
namespace lowbeam {

using Ring = std::vector<Vec2>;

// Positive if `b` points to the left of `a`.
inline float turn_between(Vec2 a, Vec2 b) { return dot(left_of(a), b); }

inline Rectangle strip_between(Vec2 from, Vec2 to, float half_width_m) {
  return {(from + to) / 2.0f, normalize(to - from), {half_width_m, distance(from, to) / 2}};
}

// x is to a rectangle's left, and y is forward.
inline Vec2 point_on(const Rectangle& area, Vec2 offset_m) {
  return area.centre + left_of(area.forward) * offset_m.x + area.forward * offset_m.y;
}

// Calls `visit(from, to)` for each edge.
void for_each_edge(const Rings& rings, const auto& visit) {
  for (const Ring& ring : rings) {
    for (size_t i = 0; i < ring.size(); ++i) visit(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
  }
}

// Negative for a courtyard.
float area_of(std::span<const Vec2> ring);
float area_of(const Rings& tidy);

// These two take rings in any winding.
bool contains(const Rings& rings, Vec2 point);
float edge_distance(const Rings& rings, Vec2 point);  // negative inside

// Wound as above, without specks, repeats, or corners within `slack_m` of a straight wall.
Rings tidied(Rings rings, float slack_m);
// Whether two of its walls pass through each other, which is more than touching.
bool is_tangled(const Rings& tidy);
// It starts with the front, and is tidy.
Ring ring_of(const Rectangle& rectangle);
// The least rectangle round a plan that lies along one of its longer walls.
Rectangle frame_of(const Rings& rings);

// Takes a rectangle out of a tidy plan, which may leave several parts, or none.
void subtract(Rings& tidy, const Rectangle& hole);

}  // namespace lowbeam
