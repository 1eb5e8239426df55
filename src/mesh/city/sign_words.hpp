#pragma once

#include <array>
#include <string_view>

#include "core/random.hpp"

namespace lowbeam {

// Every glyph that a sign can show, in the order of its picture: capitals and digits, then a bowl,
// a glass, a heart, a star, a cross, a fish and an arrow, then an invented script.
inline constexpr std::string_view sign_alphabet =
    " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789()<*+>!abcdefghijklmnop";
inline constexpr size_t printed_glyphs = 27;  // the first of them, which the typeface has too

struct SignText {
  std::array<uint8_t, 12> glyphs{};
  uint8_t count = 0;

  void append(std::string_view letters);
};

enum class Trade : uint8_t { Nightlife, Food, Shop, Firm, Works, HighStreet };

// An invented name, a trade or both, of at most `room` glyphs, which must be three or more. Only
// glass `tubes` can be bent into pictures and the invented script.
SignText invent_text(Random& random, Trade trade, size_t room, bool tubes);

}  // namespace lowbeam
