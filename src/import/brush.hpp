#pragma once

#include "import/bitmap.hpp"

namespace lowbeam {

inline void blend(Bitmap& bitmap, Int2 at, Pixel colour, float share) {
  if (bitmap.holds(at)) bitmap[at] = Pixel{mix(Vec4{bitmap[at]}, Vec4{colour}, share) + 0.5f};
}

// In pixels, with smooth edges, and grown by `radius`.
void fill(Bitmap& bitmap, const Rectangle& shape, Pixel colour, float radius = 0);

// From the left end of its baseline.
void write_text(Bitmap& bitmap, Int2 start, std::string_view text, int cap_px, Pixel colour);

}  // namespace lowbeam
