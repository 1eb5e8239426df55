#pragma once

#include <span>
#include <string_view>

#include "app/native_import.hpp"

namespace lowbeam {

struct ImportFlag {
  const char* name;
  const char* form;
  const char* help;
  void (*take)(ImportJob& job, std::string_view text);  // throws an InputError that names the flag
};

std::span<const ImportFlag> import_flags();

}  // namespace lowbeam
