#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/math.hpp"
#include "platform/native_reading.hpp"

namespace lowbeam {

// Written beside its place and then moved there, so that a failure leaves any old file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

std::string encode_png(Int2 size, std::span<const std::byte> rgba);

}  // namespace lowbeam
