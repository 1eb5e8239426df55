#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

using Facet = std::array<Vec2, 4>;

// Cuts what lies inside an odd number of rings into trapezoids. Rings must not cross.
class OutlineFiller {
 public:
  void add_ring(std::span<const Vec2> ring);
  // Forgets the rings. The result lasts until the next call.
  std::span<const Facet> fill();

 private:
  struct Edge {
    Vec2 top;
    Vec2 bottom;
    // While it is the left side of a trapezoid: which, and the edge on the other side.
    size_t facet = 0;
    size_t partner = SIZE_MAX;

    Vec2 at(float y) const { return {mix(top.x, bottom.x, ramp(top.y, bottom.y, y)), y}; }
  };

  void fill_band(float top, float bottom);

  std::vector<Edge> edges_;
  std::vector<float> levels_;
  std::vector<std::pair<float, size_t>> crossings_;  // x and edge, in one band
  std::vector<Facet> facets_;
};

}  // namespace lowbeam
