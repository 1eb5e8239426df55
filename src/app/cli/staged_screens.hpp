#pragma once

#include <span>
#include <string_view>

#include "app/game.hpp"

namespace lowbeam {

std::span<const std::string_view> staged_screen_names();

// Brings a game to one of them, for a picture, and lets it ease in. The autopilot drives for
// `seconds` on the way. Returns the input to draw it with. Throws InputError.
Input stage_screen(Game& game, std::string_view name, double seconds, Hands hands,
                   const Display& display);

}  // namespace lowbeam
