#pragma once

#include <span>
#include <string_view>

namespace lowbeam {

// A file compiled into the program by `lowbeam_embed` in CMake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;  // followed by a zero
};

// Empty when there is no such file.
constexpr std::string_view find_file(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  return {};
}

}  // namespace lowbeam
