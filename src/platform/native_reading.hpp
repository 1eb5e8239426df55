#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "core/files.hpp"

namespace lowbeam {

inline constexpr size_t max_file_bytes = size_t{128} << 20;  // where its kind has no lower limit

// Both throw an InputError that does not name the file.
std::string read_file(const std::filesystem::path& path, size_t max_bytes);
// Enough to tell what kind of file it is.
std::string read_start(const std::filesystem::path& path);

// For the files that `path` names, which must lie in its folder or below once links are followed.
ReadBeside reader_beside(const std::filesystem::path& path, size_t max_bytes = max_file_bytes);

}  // namespace lowbeam
