#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace lowbeam {

// With or without a byte-order mark. Every text format here begins in ASCII.
inline bool is_utf16(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return true;
  return text.size() >= 4 && (text[0] == 0) != (text[1] == 0) && (text[2] == 0) != (text[3] == 0);
}

inline void refuse_utf16(std::string_view text) {
  if (is_utf16(text)) throw InputError("it is in UTF-16; save it as UTF-8");
}

// With no control character, which a terminal would obey.
inline std::string one_line(std::string_view text) {
  std::string line(text);
  for (char& c : line) {
    if (static_cast<unsigned char>(c) < ' ') c = ' ';
  }
  return line;
}

// For a message. It is never cut within a letter.
inline std::string excerpt(std::string_view text, size_t max_bytes = 40) {
  if (text.size() <= max_bytes) return one_line(text);
  while (max_bytes > 0 && (text[max_bytes] & 0xc0) == 0x80) --max_bytes;
  return one_line(text.substr(0, max_bytes)) + "...";
}

}  // namespace lowbeam
