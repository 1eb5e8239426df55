#include "import/bitmap.hpp"

#include <cstdlib>
#include <cstring>
#include <memory>

namespace {

// stb_image unpacks all that a PNG holds, up to 4 GB, however few pixels it claims. Only that
// buffer and the packed bytes ever grow, and its allocator takes no argument of ours.
thread_local size_t max_grown_bytes = 0;

void* grow(void* block, size_t bytes) {
  return bytes > max_grown_bytes ? nullptr : std::realloc(block, bytes);
}

}  // namespace

#define STBI_MALLOC std::malloc
#define STBI_REALLOC grow
#define STBI_FREE std::free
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

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xff\xd8\xff"); }

const stbi_uc* start_of(std::string_view bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

template <typename Level>
std::shared_ptr<const Level> own(Level* levels) {
  if (levels == nullptr && stbi_failure_reason() == std::string_view("outofmem")) {
    throw InputError("the picture unpacks to more than its pixels need, or than memory holds");
  }
  if (levels == nullptr) {
    throw InputError("the picture is damaged or cut off ({})", stbi_failure_reason());
  }
  return {levels, stbi_image_free};
}

}  // namespace

bool is_picture(std::string_view bytes) { return is_jpeg(bytes) || bytes.starts_with("\x89PNG"); }

DeepBitmap measure_bitmap(std::string_view bytes) {
  if (bytes.empty()) throw InputError("the file is empty");
  if (!is_picture(bytes)) throw InputError("not a PNG or JPEG picture");
  if (is_jpeg(bytes) && is_cut_off_jpeg(bytes)) throw InputError("the picture is cut off");
  Int2 size{0};
  int channels = 0;
  if (stbi_info_from_memory(start_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y,
                            &channels) == 0) {
    throw InputError("the picture is damaged, or far larger than the limit of {} pixels a side",
                     max_bitmap_px);
  }
  // A pixel is at most 8 bytes, and a buffer doubles as it grows.
  const uint64_t most = 2 * (bytes.size() + uint64_t{8} * (size.x + 1) * (size.y + 1)) + 4096;
  max_grown_bytes = static_cast<size_t>(std::min<uint64_t>(most, SIZE_MAX));
  return {size, channels};
}

Bitmap decode_bitmap(std::string_view bytes) {
  Int2 size = measure_bitmap(bytes).size;
  if (std::max(size.x, size.y) > max_bitmap_px) {
    throw InputError("{}x{} is larger than the limit of {} pixels a side", size.x, size.y,
                     max_bitmap_px);
  }
  const auto pixels = own(stbi_load_from_memory(start_of(bytes), static_cast<int>(bytes.size()),
                                                &size.x, &size.y, nullptr, 4));
  Bitmap bitmap(size);
  std::memcpy(bitmap.cells.data(), pixels.get(), bitmap.cells.size() * sizeof(Pixel));
  return bitmap;
}

DeepBitmap decode_deep_bitmap(std::string_view bytes, void (*check_size)(int64_t, int64_t)) {
  DeepBitmap bitmap = measure_bitmap(bytes);
  check_size(bitmap.size.x, bitmap.size.y);
  bitmap.levels =
      own(stbi_load_16_from_memory(start_of(bytes), static_cast<int>(bytes.size()), &bitmap.size.x,
                                   &bitmap.size.y, &bitmap.channels, 0));
  return bitmap;
}

}  // namespace lowbeam
