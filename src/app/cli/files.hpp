#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "core/math.hpp"

namespace lowbeam {

// Throws an InputError that does not name the file.
std::string read_file(const std::filesystem::path& path, size_t max_bytes);
// For the files that `path` names, which must lie in its folder or below.
ReadBeside reader_beside(const std::filesystem::path& path);

// Written beside its place and then moved there, so that a failure leaves any old file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

std::string encode_png(Int2 size, std::span<const std::byte> rgba);

}  // namespace lowbeam
