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
// clang-format off
enum class Button : uint8_t {
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
  Minus, Equal, LeftBracket, RightBracket, Semicolon, Quote, Comma, Period, Slash,
  Up, Down, Left, Right, Space, Enter, Escape, Backspace, Delete, F1, LeftShift, RightShift,
  PadSouth, PadEast, PadWest, PadNorth, PadStart, PadBack, PadUp, PadDown, PadLeft, PadRight,
  PadLeftShoulder, PadRightShoulder, PadStickClick, PadRightStickClick,
  // These are down while their axis is well off centre.
  PadLeftTrigger, PadRightTrigger, StickUp, StickDown, StickLeft, StickRight,
  MouseLeft, MouseMiddle, MouseRight,
  WheelShiftUp, WheelShiftDown, WheelHandbrake, WheelBoost, WheelHorn, WheelReset,
};
// clang-format on
inline constexpr size_t printing_key_count = static_cast<size_t>(Button::Up);
inline constexpr size_t key_count = static_cast<size_t>(Button::PadSouth);
inline constexpr size_t pad_button_count = static_cast<size_t>(Button::PadLeftTrigger) - key_count;
inline constexpr size_t button_count = static_cast<size_t>(Button::WheelReset) + 1;

// As a US keyboard or an Xbox pad prints it. Empty for the mouse's and the wheel's.
std::string_view name_of(Button button);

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

// Places on the screen run from (0, 0) at the top left to (1, 1).
class Input {
 public:
  std::bitset<button_count> held;
  std::bitset<button_count> pressed;  // since the last frame, however briefly
  Vec2 left_stick{0};                 // raw; -1 is left, or up
  Vec2 right_stick{0};
  float left_trigger = 0;
  float right_trigger = 0;
  WheelInput wheel;
  Vec2 pointer{0.5f};         // the mouse, or the first finger, where it was last seen
  std::vector<Vec2> touches;  // in the order in which they came down
  Hands hands = Hands::Keyboard;
  std::array<std::string, printing_key_count> key_labels;  // where the layout is known

  // These are all since the last frame.
  bool pointer_moved = false;
  std::vector<Vec2> taps;  // touches and left clicks that ended where they began
  Vec2 drag{0};            // of the mouse with any button down, or of the fingers' middle
  float scroll = 0;        // notches of the mouse's wheel, away from the player
  float pinch = 1;         // the distance between two fingers, over what it was

  bool is_held(Button button) const {
    return held[static_cast<size_t>(button)] || was_pressed(button);
  }
  bool was_pressed(Button button) const { return pressed[static_cast<size_t>(button)]; }
  // What is printed on it, in the player's own layout.
  std::string_view label(Button button) const;

  void set(Button button, bool down);
  void set_axes(Vec2 left, Vec2 right, float left_pull, float right_pull);
  void move_mouse(Vec2 place);
  // Puts a finger down, or moves one that is.
  void touch(uint64_t finger, Vec2 place);
  // A touch that the system took away is no tap.
  void lift(uint64_t finger, bool cancelled = false);

  // When the window loses focus, the releases go elsewhere.
  void release_all();
  void end_frame();

 private:
  struct Stroke {
    uint64_t finger = 0;
    Vec2 start{0};
    bool may_be_tap = true;

    void reach(Vec2 place);
  };

  std::vector<Stroke> strokes_;  // one for each of `touches`
  Stroke click_;
};

// The window or canvas as it is now.
struct Display {
  Int2 size_px{1};
  float pixel_ratio = 1;
  Vec4 insets{0};  // left, top, right and bottom that a notch or rounded corner hides, in points
  bool visible = true;
};

}  // namespace lowbeam
