#include "platform/native_files.hpp"

#include <cerrno>
#include <format>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

namespace lowbeam {
namespace {

// Without this, a power cut just after the move could leave an empty file in the old one's place.
bool reaches_disk(const std::filesystem::path& path) {
  const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = handle >= 0 && fsync(handle) == 0;
  if (handle >= 0) close(handle);
  return synced;
}

}  // namespace

void write_whole(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write) {
  // Two running copies must not write into one file.
  const std::filesystem::path partial = std::format("{}.{}.partial", path.string(), getpid());
  try {
    std::ofstream file(partial, std::ios::binary);
    if (file) write(file);
    file.close();
    if (!file || !reaches_disk(partial)) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
    std::filesystem::rename(partial, path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    throw;
  }
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  write_whole(path, [&](std::ostream& file) { file << bytes; });
}

}  // namespace lowbeam
