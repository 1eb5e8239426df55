#pragma once

#include <string_view>

namespace lowbeam {

struct JsonRules {
  size_t max_depth = 0;
  size_t max_values = 0;
  size_t max_objects = 0;
  bool is_own_format = false;  // which allows comments, but no key twice in any letter case
};

// A first pass that builds nothing, for what a document would hide or take too much memory to
// find. Text that passes can be parsed. Throws InputError.
void check_json(std::string_view text, const JsonRules& rules);

}  // namespace lowbeam
