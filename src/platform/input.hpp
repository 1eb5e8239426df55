#pragma once

#include <array>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

// What the player's hands are doing, in the same form from every platform.
namespace lowbeam {

// Keys are places on the keyboard, named for what a US layout prints there. Pad buttons are places
// too. A wheel's are whichever the player chose.
enum class Button : uint8_t {
  W,
  A,
  S,
  D,
  C,
  H,
  P,
  R,
  F,
  Q,
  E,
  L,
  Up,
  Down,
  Left,
  Right,
  Space,
  Enter,
  Escape,
  F1,
  LeftShift,
  RightShift,
  PadSouth,
  PadEast,
  PadWest,
  PadNorth,
  PadStart,
  PadBack,
  PadUp,
  PadDown,
  PadLeft,
  PadRight,
  PadLeftShoulder,
  PadRightShoulder,
  PadStickClick,
  WheelShiftUp,
  WheelShiftDown,
  WheelHandbrake,
  WheelBoost,
  WheelHorn,
  WheelReset,
};
inline constexpr size_t key_count = static_cast<size_t>(Button::PadSouth);
inline constexpr size_t pad_button_count = static_cast<size_t>(Button::WheelShiftUp) - key_count;
inline constexpr size_t button_count = static_cast<size_t>(Button::WheelReset) + 1;

enum class Hands : uint8_t { Keyboard, Gamepad, Touch };

// A racing wheel and its pedals, once they are set up.
struct WheelInput {
  float steer = 0;  // 1 is full left
  float throttle = 0;
  float brake = 0;
  bool turned = false;      // since the last frame
  bool steers = false;      // from when it is turned until a key or stick steers instead
  std::string_view prompt;  // what to do next, while it is being set up
};

// What the game does to the player's hands.
struct Feedback {
  float heavy_rumble = 0;  // from 0 to 1
  float light_rumble = 0;
  float steering_force = 0;  // from -1 to 1 for left
};

struct Input {
  std::bitset<button_count> held;
  std::bitset<button_count> pressed;  // since the last frame, however briefly
  float stick = 0;                    // raw; -1 is left
  float left_trigger = 0;
  float right_trigger = 0;
  WheelInput wheel;
  std::vector<Vec2> touches;  // from (0, 0) at the top left to (1, 1)
  std::vector<Vec2> taps;     // touches and clicks that began since the last frame
  Hands hands = Hands::Keyboard;
  std::array<std::string, key_count> key_labels{"W", "A", "S", "D", "C", "H",
                                                "P", "R", "F", "Q", "E", "L"};

  bool is_held(Button button) const {
    return held[static_cast<size_t>(button)] || was_pressed(button);
  }
  bool was_pressed(Button button) const { return pressed[static_cast<size_t>(button)]; }

  void set(Button button, bool down) {
    const auto index = static_cast<size_t>(button);
    if (down && !held[index]) {
      pressed.set(index);
      if (index < key_count + pad_button_count) {
        hands = index < key_count ? Hands::Keyboard : Hands::Gamepad;
      }
      if (button == Button::A || button == Button::D || button == Button::Left ||
          button == Button::Right) {
        wheel.steers = false;
      }
    }
    held[index] = down;
  }

  void set_axes(float new_stick, float left, float right) {
    constexpr float deliberate = 0.3f;
    stick = new_stick;
    left_trigger = left;
    right_trigger = right;
    if (std::max({std::abs(stick), left, right}) > deliberate) hands = Hands::Gamepad;
    if (std::abs(stick) > deliberate) wheel.steers = false;
  }

  // When the window loses focus, the releases go elsewhere.
  void release_all() {
    held.reset();
    touches.clear();
    wheel = {};
    set_axes(0, 0, 0);
    end_frame();
  }

  void end_frame() {
    pressed.reset();
    taps.clear();
    wheel.turned = false;
  }
};

// The window or canvas as it is now.
struct Display {
  Int2 size_px{1};
  float pixel_ratio = 1;
  Vec4 insets{0};  // left, top, right and bottom that a notch or rounded corner hides, in points
  bool visible = true;
};

}  // namespace lowbeam
