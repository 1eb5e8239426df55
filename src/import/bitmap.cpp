#include "import/bitmap.hpp"

#include <cstring>
#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

#include "core/error.hpp"

namespace lowbeam {
namespace {

// stb_image decodes what there is of a JPEG, and leaves the rest grey.
bool is_cut_off_jpeg(std::string_view bytes) {
  const size_t last_scan = bytes.rfind("\xff\xda");
  return last_scan == std::string_view::npos ||
         bytes.find("\xff\xd9", last_scan) == std::string_view::npos;
}

}  // namespace

Bitmap decode_bitmap(std::string_view bytes) {
  if (bytes.empty()) throw InputError("the file is empty");
  const bool is_jpeg = bytes.starts_with("\xff\xd8\xff");
  if (!is_jpeg && !bytes.starts_with("\x89PNG")) throw InputError("not a PNG or JPEG picture");
  if (is_jpeg && is_cut_off_jpeg(bytes)) throw InputError("the picture is cut off");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Int2 size{0};
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) == 0) {
    throw InputError("the picture is damaged, or larger than the limit of {} pixels a side",
                     max_bitmap_px);
  }
  if (std::max(size.x, size.y) > max_bitmap_px) {
    throw InputError("{}x{} is larger than the limit of {} pixels a side", size.x, size.y,
                     max_bitmap_px);
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4), stbi_image_free);
  if (!pixels) throw InputError("the picture is damaged or cut off ({})", stbi_failure_reason());
  Bitmap bitmap(size);
  std::memcpy(bitmap.cells.data(), pixels.get(), bitmap.cells.size() * sizeof(Pixel));
  return bitmap;
}

}  // namespace lowbeam
