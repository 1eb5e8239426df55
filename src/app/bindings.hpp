#pragma once

#include "platform/input.hpp"
#include "sim/controls.hpp"
#include "ui/hud.hpp"

// Which key or button does what.
namespace lowbeam {

enum class Command : uint8_t {
  Menu,
  Back,
  Confirm,
  Up,
  Down,
  Left,
  Right,
  Beams,
  Reset,
  Camera,
  Autopilot,
  Fullscreen,
  Help
};

bool was_given(const Input& input, Command command);

// Steering and pedals from the keys, the gamepad and the wheel together.
Controls driving_controls(const Input& input);

// Whether the player is driving. A wheel is never quite straight, so its angle does not count.
bool asks_anything(const Controls& controls);

// For the keyboard, in its own letters, or the gamepad: whichever is in use.
std::array<Hint, 11> hints_for(const Input& input);

}  // namespace lowbeam
