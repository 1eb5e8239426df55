#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// A number for each node of a rectangle of some grid.
struct NodeValues {
  Int2 low;
  Int2 size;
  std::vector<float> values;

  NodeValues(Int2 first, Int2 last)
      : low(first),
        size(glm::max(last - first + 1, 0)),
        values(static_cast<size_t>(size.x) * size.y) {}
  Int2 high() const { return low + size - 1; }
  size_t index_of(Int2 node) const {
    return static_cast<size_t>(node.y - low.y) * size.x + node.x - low.x;
  }
  float& at(Int2 node) { return values[index_of(node)]; }
  float at(Int2 node) const { return values[index_of(node)]; }
};

// Lines of equal height, within a square about a point. Each figure is of `Dashes`.
class Contours {
 public:
  Contours(const World& world, Vec2 centre, float reach_m);

  Figure at(float level_m) const;
  // Above the water, at a round interval that suits the relief. None lies along level land at zero.
  Figure all() const;

 private:
  void trace(Int2 cell, float level_m, Figure& figure) const;

  float cell_m_;
  NodeValues heights_m_;
  float water_m_;
};

}  // namespace lowbeam::build
