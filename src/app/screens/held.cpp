#include "app/screens/screens.hpp"

namespace lowbeam {

float held(const Input& input, Button button) { return input.is_held(button) ? 1 : 0; }

Vec2 arrows_held(const Input& input, bool with_letters) {
  const auto any = [&](Button arrow, Button pad, Button letter) {
    return std::max({held(input, arrow), held(input, pad), with_letters ? held(input, letter) : 0});
  };
  return {
      any(Button::Right, Button::PadRight, Button::D) -
          any(Button::Left, Button::PadLeft, Button::A),
      any(Button::Down, Button::PadDown, Button::S) - any(Button::Up, Button::PadUp, Button::W)};
}

float pages_held(const Input& input) {
  return std::max(held(input, Button::E), held(input, Button::PadRightShoulder)) -
         std::max(held(input, Button::Q), held(input, Button::PadLeftShoulder));
}

Vec2 stick(const Game& game, Vec2 raw) {
  const Bindings& bindings = game.preferences().bindings;
  return {bindings.shaped(raw.x), bindings.shaped(raw.y)};
}

}  // namespace lowbeam
