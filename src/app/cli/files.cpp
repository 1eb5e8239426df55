#include "app/cli/files.hpp"

#include <fstream>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "platform/native_files.hpp"

namespace lowbeam {

std::string read_file(const std::filesystem::path& path, size_t max_bytes) {
  std::error_code cause;
  const uintmax_t size = file_size(path, cause);
  if (cause) throw InputError("{}", cause.message());
  if (size > max_bytes) throw InputError("larger than the limit of {} MiB", max_bytes >> 20);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("{}", std::generic_category().message(errno));
  }
  return bytes;
}

ReadBeside reader_beside(const std::filesystem::path& path) {
  constexpr size_t max_named_bytes = size_t{128} << 20;
  return [folder = weakly_canonical(absolute(path).parent_path())](std::string_view name) {
    std::string relative(name);
    std::ranges::replace(relative, '\\', '/');
    return naming_errors(name.substr(0, 200), [&] {
      std::error_code cause;
      const std::filesystem::path file = weakly_canonical(folder / relative, cause);
      if (cause) throw InputError("{}", cause.message());
      if (std::ranges::mismatch(folder, file).in1 != folder.end()) {
        throw InputError("it is outside the folder of the file that names it");
      }
      return read_file(file, max_named_bytes);
    });
  };
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  write_whole(path, [&](std::ostream& file) { file << bytes; });
}

std::string encode_png(Int2 size, std::span<const std::byte> rgba) {
  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &png, size.x, size.y, 4, rgba.data(), 0);
  return png;
}

}  // namespace lowbeam
