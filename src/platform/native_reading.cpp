#include "platform/native_reading.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

// It fails for anything but a plain file, so a pipe is never waited on.
uintmax_t size_of(const fs::path& path) {
  std::error_code cause;
  const uintmax_t size = file_size(path, cause);
  if (cause == std::errc::not_supported) throw InputError("it is a device or a pipe, not a file");
  if (cause) throw InputError("{}", cause.message());
  return size;
}

std::string read_bytes(const fs::path& path, size_t count) {
  std::string bytes(count, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("{}", std::generic_category().message(errno));
  }
  return bytes;
}

void require_within(const fs::path& folder, const fs::path& file) {
  if (std::ranges::mismatch(folder, file).in1 != folder.end()) {
    throw InputError("it is outside the folder of the file that names it");
  }
}

}  // namespace

std::string read_file(const fs::path& path, size_t max_bytes) {
  const uintmax_t size = size_of(path);
  if (size > max_bytes) throw InputError("larger than the limit of {} MiB", max_bytes >> 20);
  return read_bytes(path, size);
}

std::string read_start(const fs::path& path) {
  return read_bytes(path, std::min<uintmax_t>(size_of(path), 4096));
}

ReadBeside reader_beside(const fs::path& path, size_t max_bytes) {
  return
      [folder = weakly_canonical(absolute(path).parent_path()), max_bytes](std::string_view name) {
        std::string relative(name);
        std::ranges::replace(relative, '\\', '/');
        return naming_errors(name.substr(0, 200), [&] {
          const fs::path named = (folder / relative).lexically_normal();
          require_within(folder, named);
          // Not `weakly_canonical`, which follows no link that comes after a missing folder and
          // "..".
          std::error_code cause;
          const fs::path file = canonical(named, cause);
          if (cause) throw InputError("{}", cause.message());
          require_within(folder, file);
          return read_file(file, max_bytes);
        });
      };
}

}  // namespace lowbeam
