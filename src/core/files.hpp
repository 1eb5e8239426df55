#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lowbeam {

// The bytes of a file that another file names, such as a model's texture. Throws InputError for
// one that is missing, too large, or outside the first file's folder.
using ReadBeside = std::function<std::string(std::string_view name)>;

}  // namespace lowbeam
