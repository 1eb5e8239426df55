#include "platform/input.hpp"

namespace lowbeam {

std::string_view name_of(Button button) {
  constexpr std::string_view printed = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-=[];',./";
  static_assert(printed.size() == printing_key_count);
  static constexpr std::array<std::string_view, 28> names{
      "Up",        "Down",   "Left",  "Right", "Space",       "Enter", "Esc",
      "Backspace", "Delete", "F1",    "Shift", "Right Shift", "A",     "B",
      "X",         "Y",      "Start", "Back",  "Up",          "Down",  "Left",
      "Right",     "LB",     "RB",    "L3",    "R3",          "LT",    "RT"};
  const auto index = static_cast<size_t>(button);
  if (index < printed.size()) return printed.substr(index, 1);
  return button < Button::StickUp ? names[index - printed.size()] : "";
}

std::string_view Input::label(Button button) const {
  const auto index = static_cast<size_t>(button);
  if (index < key_labels.size() && !key_labels[index].empty()) return key_labels[index];
  return name_of(button);
}

void Input::set(Button button, bool down) {
  const auto index = static_cast<size_t>(button);
  const bool was_down = held[index];
  held[index] = down;
  if (button == Button::MouseLeft && down != was_down) {
    if (down) click_ = {.start = pointer};
    if (!down && click_.may_be_tap) taps.push_back(pointer);
  }
  if (!down || was_down) return;
  pressed.set(index);
  if (button < Button::WheelShiftUp) {
    const bool on_pad = button >= Button::PadSouth && button < Button::MouseLeft;
    hands = on_pad ? Hands::Gamepad : Hands::Keyboard;
  }
  if (button == Button::A || button == Button::D || button == Button::Left ||
      button == Button::Right) {
    wheel.steers = false;
  }
}

void Input::set_axes(Vec2 left, Vec2 right, float left_pull, float right_pull) {
  constexpr float deliberate = 0.3f;
  left_stick = left;
  right_stick = right;
  left_trigger = left_pull;
  right_trigger = right_pull;
  if (std::max({length(left), length(right), left_pull, right_pull}) > deliberate) {
    hands = Hands::Gamepad;
  }
  if (std::abs(left.x) > deliberate) wheel.steers = false;
  // Each lets go short of where it took hold, so that a trembling thumb presses once.
  const auto as_button = [this](Button button, float travel) {
    set(button, travel > (held[static_cast<size_t>(button)] ? 0.45f : 0.65f));
  };
  as_button(Button::PadLeftTrigger, left_pull);
  as_button(Button::PadRightTrigger, right_pull);
  as_button(Button::StickUp, -left.y);
  as_button(Button::StickDown, left.y);
  as_button(Button::StickLeft, -left.x);
  as_button(Button::StickRight, left.x);
}

void Input::Stroke::reach(Vec2 place) {
  constexpr float slack = 0.03f;
  may_be_tap = may_be_tap && distance(place, start) < slack;
}

void Input::move_mouse(Vec2 place) {
  if (is_held(Button::MouseLeft) || is_held(Button::MouseMiddle) || is_held(Button::MouseRight)) {
    drag += place - pointer;
  }
  pointer_moved = pointer_moved || place != pointer;
  pointer = place;
  click_.reach(place);
}

void Input::touch(uint64_t finger, Vec2 place) {
  hands = Hands::Touch;
  const size_t index = std::ranges::find(strokes_, finger, &Stroke::finger) - strokes_.begin();
  if (index == strokes_.size()) {
    strokes_.push_back({finger, place});
    touches.push_back(place);
  }
  if (touches.size() == 2) {
    constexpr float closest = 0.01f;
    const Vec2 other = touches[1 - index];
    pinch *= std::max(distance(place, other), closest) /
             std::max(distance(touches[index], other), closest);
  }
  drag += (place - touches[index]) / static_cast<float>(touches.size());
  touches[index] = place;
  strokes_[index].reach(place);
  pointer = touches.front();
}

void Input::lift(uint64_t finger, bool cancelled) {
  const auto stroke = std::ranges::find(strokes_, finger, &Stroke::finger);
  if (stroke == strokes_.end()) return;
  const auto place = touches.begin() + (stroke - strokes_.begin());
  if (stroke->may_be_tap && !cancelled) taps.push_back(*place);
  touches.erase(place);
  strokes_.erase(stroke);
}

void Input::release_all() {
  held.reset();
  touches.clear();
  strokes_.clear();
  wheel = {};
  set_axes(Vec2{0}, Vec2{0}, 0, 0);
  end_frame();
}

void Input::end_frame() {
  pressed.reset();
  pointer_moved = false;
  taps.clear();
  drag = Vec2{0};
  scroll = 0;
  pinch = 1;
  wheel.turned = false;
}

}  // namespace lowbeam
