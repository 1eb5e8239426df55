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

// Steering and pedals from the keys and the gamepad together.
Controls driving_controls(const Input& input);

// For the keyboard, in its own letters, or the gamepad: whichever is in use.
std::array<Hint, 8> hints_for(const Input& input);

}  // namespace lowbeam
