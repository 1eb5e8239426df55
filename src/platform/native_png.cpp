#include "platform/native_png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace lowbeam {

std::string encode_png(Int2 size, std::span<const std::byte> rgba) {
  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &png, size.x, size.y, 4, rgba.data(), 0);
  return png;
}

}  // namespace lowbeam
