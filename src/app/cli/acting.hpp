#pragma once

#include <string_view>

#include "app/game.hpp"

namespace lowbeam {

// Works the interface for a picture, by mouse or by finger as `input.hands` says. Steps are parted
// by semicolons, and places run from 0,0 at the top left to 1,1. Throws InputError.
//
//   Roads                 presses the control with that label
//   0.2,0.5>0.7,0.4       drags through places, or taps one; a repeated place dwells there
//   hold 0.2,0.5>0.7,0.4  the same, without letting go
//   zoom 3                turns the mouse's wheel
void act_out(std::string_view script, Game& game, Input& input, const Display& display);

}  // namespace lowbeam
