#pragma once

#include <optional>
#include <string_view>

#include "platform/input.hpp"

namespace lowbeam {

// From a KeyboardEvent's `code`.
inline std::optional<Button> key_at(std::string_view code) {
  constexpr std::array<std::string_view, key_count - static_cast<size_t>(Button::Minus)> others{
      "Minus",  "Equal",  "BracketLeft", "BracketRight", "Semicolon", "Quote",      "Comma",
      "Period", "Slash",  "ArrowUp",     "ArrowDown",    "ArrowLeft", "ArrowRight", "Space",
      "Enter",  "Escape", "Backspace",   "Delete",       "F1",        "ShiftLeft",  "ShiftRight"};
  const bool is_plain = code.starts_with("Key") || code.starts_with("Digit");
  for (size_t i = 0; i < key_count; ++i) {
    const auto key = static_cast<Button>(i);
    if (key < Button::Minus ? is_plain && code.ends_with(name_of(key))
                            : code == others[i - static_cast<size_t>(Button::Minus)]) {
      return key;
    }
  }
  return std::nullopt;
}

// Bit n of `pressed` is button n of the Gamepad API's standard layout.
inline void set_pad_buttons(Input& input, uint32_t pressed) {
  constexpr std::array<int, pad_button_count> standard{0,  1,  2,  3, 9, 8,  12,
                                                       13, 14, 15, 4, 5, 10, 11};
  for (size_t i = 0; i < standard.size(); ++i) {
    input.set(static_cast<Button>(key_count + i), (pressed >> standard[i] & 1) != 0);
  }
}

}  // namespace lowbeam
