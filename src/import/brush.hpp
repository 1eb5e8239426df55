#pragma once

#include "import/bitmap.hpp"

namespace lowbeam {

inline void blend(Bitmap& bitmap, Int2 at, Pixel colour, float share) {
  if (bitmap.holds(at)) bitmap[at] = Pixel{mix(Vec4{bitmap[at]}, Vec4{colour}, share) + 0.5f};
}

// In pixels, with smooth edges, and grown by `radius`.
inline void fill(Bitmap& bitmap, const Rectangle& shape, Pixel colour, float radius = 0) {
  const Vec2 reach = Vec2{shape.reach({1, 0}), shape.reach({0, 1})} + radius + 1.0f;
  for_each_cell(cell_of(shape.centre - reach, 1), cell_of(shape.centre + reach, 1), [&](Int2 at) {
    blend(bitmap, at, colour, ramp(0.5f, -0.5f, shape.edge_distance(Vec2{at} + 0.5f) - radius));
  });
}

}  // namespace lowbeam
