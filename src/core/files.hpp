#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace lowbeam {

// The bytes of a file that another file names, such as a model's texture. Throws InputError for
// one that is missing, too large, or outside the first file's folder.
using ReadBeside = std::function<std::string(std::string_view name)>;

// Runs `read`, and puts the name of what it was reading before any InputError.
auto naming_errors(std::string_view source, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("{}: {}", source, error.what());
  }
}

}  // namespace lowbeam
