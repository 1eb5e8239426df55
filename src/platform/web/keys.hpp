#pragma once

#include <optional>
#include <string_view>

#include "platform/input.hpp"

namespace lowbeam {

// From a KeyboardEvent's `code`.
inline std::optional<Button> key_at(std::string_view code) {
  constexpr std::array<std::string_view, key_count> codes{
      "KeyW",  "KeyA",  "KeyS",   "KeyD", "KeyC",      "KeyH",      "KeyP",      "KeyR",
      "KeyF",  "KeyQ",  "KeyE",   "KeyL", "ArrowUp",   "ArrowDown", "ArrowLeft", "ArrowRight",
      "Space", "Enter", "Escape", "F1",   "ShiftLeft", "ShiftRight"};
  const auto found = std::ranges::find(codes, code);
  if (found == codes.end()) return std::nullopt;
  return static_cast<Button>(found - codes.begin());
}

// Bit n of `pressed` is button n of the Gamepad API's standard layout.
inline void set_pad_buttons(Input& input, uint32_t pressed) {
  constexpr std::array<int, pad_button_count> standard{0, 1, 2, 3, 9, 8, 12, 13, 14, 15, 4, 5, 10};
  for (size_t i = 0; i < standard.size(); ++i) {
    input.set(static_cast<Button>(key_count + i), (pressed >> standard[i] & 1) != 0);
  }
}

}  // namespace lowbeam
