#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string_view>

namespace lowbeam {

// Writes beside `path` and then moves the file there, so that a failure leaves any old one whole.
// Throws std::system_error.
void write_whole(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lowbeam
