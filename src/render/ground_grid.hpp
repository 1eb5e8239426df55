#pragma once

#include <vector>

#include "world/woods.hpp"

namespace lowbeam {

// The ground at the corners of a square of cells, and one more all round for its slopes.
class GroundGrid {
 public:
  GroundGrid(const Ground& ground, Int2 first_cell, int cells, float cell_m)
      : side_(cells + 3), cell_m_(cell_m) {
    points_.reserve(static_cast<size_t>(side_) * side_);
    for_each_cell(Int2{-1}, Int2{cells + 1}, [&](Int2 corner) {
      points_.push_back(ground.at(Vec2{first_cell + corner} * cell_m));
    });
  }

  const GroundPoint& at(Int2 corner) const {
    return points_[(corner.y + 1) * side_ + corner.x + 1];
  }

  // The x and z of a normal whose y is 1.
  Vec2 tilt(Int2 corner) const {
    const auto fall = [&](Int2 step) {
      return at(corner - step).height_m - at(corner + step).height_m;
    };
    return Vec2{fall({1, 0}), fall({0, 1})} / (2 * cell_m_);
  }

 private:
  int side_;
  float cell_m_;
  std::vector<GroundPoint> points_;
};

}  // namespace lowbeam
