#pragma once

#include <string>
#include <string_view>

namespace lowbeam {

// Names that users type are matched in this form.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

// "a, b, c", for messages.
std::string comma_separated(const auto& names) {
  std::string list;
  for (const auto& name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace lowbeam
