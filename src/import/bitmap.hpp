#pragma once

#include <cstdint>
#include <memory>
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

// A picture with the channels that its file has, each widened to 16 bits.
struct DeepBitmap {
  Int2 size{0};
  int channels = 0;
  std::shared_ptr<const uint16_t> levels;

  glm::u16vec4 pixel(size_t index) const {
    const uint16_t* first = levels.get() + index * channels;
    const uint16_t alpha = channels % 2 == 0 ? first[channels - 1] : UINT16_MAX;
    return channels < 3 ? glm::u16vec4{*first, *first, *first, alpha}
                        : glm::u16vec4{first[0], first[1], first[2], alpha};
  }
};

// From its header alone, so with no `levels`.
DeepBitmap measure_bitmap(std::string_view bytes);

// `check_size` may throw, before any pixels are read.
DeepBitmap decode_deep_bitmap(std::string_view bytes, void (*check_size)(int64_t, int64_t));

bool is_picture(std::string_view bytes);

inline Pixel pixel_from_hex(uint32_t hex) {
  return {hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255};
}

}  // namespace lowbeam
