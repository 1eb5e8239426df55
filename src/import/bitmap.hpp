#pragma once

#include <span>
#include <string>
#include <string_view>

#include <glm/ext/vector_uint4_sized.hpp>

#include "import/grid.hpp"

namespace lowbeam {

using Pixel = glm::u8vec4;  // sRGB and alpha
using Bitmap = Grid<Pixel>;

inline constexpr int max_bitmap_px = 8192;  // a side

// PNG or JPEG. Throws InputError.
Bitmap decode_bitmap(std::string_view bytes);

inline Pixel pixel_from_hex(uint32_t hex) {
  return {hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255};
}

}  // namespace lowbeam
