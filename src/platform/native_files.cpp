#include "platform/native_files.hpp"

#include <cerrno>
#include <fstream>

namespace lowbeam {

void write_whole(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write) {
  const std::filesystem::path partial = path.string() + ".partial";
  std::ofstream file(partial, std::ios::binary);
  if (file) write(file);
  file.close();
  if (!file) {
    const std::error_code cause(errno, std::generic_category());
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    throw std::system_error(cause, "cannot write " + path.string());
  }
  std::filesystem::rename(partial, path);
}

}  // namespace lowbeam
