#pragma once

#include <charconv>
#include <optional>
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

// Whether all of `text` is a whole number within the bounds.
template <typename Number>
bool read_within(std::string_view text, Number& value, Number low, Number high) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() && value >= low && value <= high;
}

// 0xRRGGBB from "#rrggbb".
inline std::optional<uint32_t> read_hex_colour(std::string_view text) {
  const char* end = text.data() + text.size();
  uint32_t hex = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, hex, 16).ptr != end) {
    return std::nullopt;
  }
  return hex;
}

inline constexpr std::string_view time_form = "HH:MM from 00:00 to 23:59";

// Hours since midnight.
inline std::optional<float> read_time(std::string_view text) {
  const size_t colon = text.find(':');
  int hours = 0;
  int minutes = 0;
  if (colon == std::string_view::npos || !read_within(text.substr(0, colon), hours, 0, 23) ||
      !read_within(text.substr(colon + 1), minutes, 0, 59)) {
    return std::nullopt;
  }
  return static_cast<float>(hours * 60 + minutes) / 60;
}

}  // namespace lowbeam
