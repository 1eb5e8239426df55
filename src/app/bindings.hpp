#pragma once

#include "platform/input.hpp"
#include "sim/controls.hpp"

// Which key or button does what while driving. The menus' own are fixed, so there is always a way
// back to these.
namespace lowbeam {

// clang-format off
enum class Action : uint8_t {
  Go, Brake, Left, Right, Handbrake, Boost, GearDown, GearUp, Rewind, Reset, Camera, Map, Beams, Horn,
  Autopilot,
};
// clang-format on
inline constexpr size_t action_count = static_cast<size_t>(Action::Autopilot) + 1;

struct ActionInfo {
  std::string_view name;  // in a save
  std::string_view label;
  Button key;
  Button pad;
  Button spare;  // works too, unless it has been given to another action
  Button wheel;
};
const ActionInfo& info_of(Action action);

class Bindings {
 public:
  Bindings();

  // Shares of an axis's travel that do nothing, since a worn stick rests off centre.
  float stick_dead_zone = 0.15f;
  float trigger_dead_zone = 0.03f;

  Button button(Action action, bool on_pad) const;
  // For the device in use.
  std::string_view label(const Input& input, Action action) const;
  static bool can_bind(Button button, bool on_pad);
  // An action that had the button gets this one's old button, so none is ever left without.
  void bind(Action action, Button button);
  // For "key-go" or "pad-brake", and a button's name. Returns false for any other `name`. Throws
  // InputError.
  bool set(std::string_view name, std::string_view value);
  static std::string setting_name(Action action, bool on_pad);

  bool was_given(const Input& input, Action action) const;
  // From 0 to 1.
  float amount(const Input& input, Action action) const;
  // Either way from 0 to 1, past the dead zone, and gently at first.
  float shaped(float stick) const;
  // Steering and pedals from the keys, the gamepad and the wheel together.
  Controls controls(const Input& input) const;

 private:
  std::array<Button, 4> buttons_of(Action action) const;

  std::array<Button, action_count> keys_{};
  std::array<Button, action_count> pad_{};
};

// Whether the player is driving. A wheel is never quite straight, so its angle does not count.
bool asks_anything(const Controls& controls);

}  // namespace lowbeam
