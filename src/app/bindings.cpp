#include "app/bindings.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

using enum Button;

// One with no spare, or no button on a wheel, has its key there again.
constexpr std::array<ActionInfo, action_count> actions{{
    {"go", "Go", W, PadRightTrigger, Up, W},
    {"brake", "Brake and reverse", S, PadLeftTrigger, Down, S},
    {"left", "Steer left", A, PadLeft, Left, A},
    {"right", "Steer right", D, PadRight, Right, D},
    {"handbrake", "Handbrake", Space, PadSouth, Space, WheelHandbrake},
    {"boost", "Boost", LeftShift, PadWest, RightShift, WheelBoost},
    {"gear-down", "Gear down", Q, PadLeftShoulder, Q, WheelShiftDown},
    {"gear-up", "Gear up", E, PadRightShoulder, E, WheelShiftUp},
    {"rewind", "Rewind", Z, PadNorth, Z, Z},
    {"reset", "Back to the road", R, PadUp, R, WheelReset},
    {"camera", "Camera", C, PadEast, C, C},
    {"map", "Map", M, PadBack, M, M},
    {"beams", "High beam", L, PadDown, L, L},
    {"horn", "Horn", H, PadStickClick, H, WheelHorn},
    {"autopilot", "Autopilot", P, PadRightStickClick, P, P},
}};

}  // namespace

const ActionInfo& info_of(Action action) { return actions[static_cast<size_t>(action)]; }

Bindings::Bindings() {
  std::ranges::transform(actions, keys_.begin(), &ActionInfo::key);
  std::ranges::transform(actions, pad_.begin(), &ActionInfo::pad);
}

Button Bindings::button(Action action, bool on_pad) const {
  return (on_pad ? pad_ : keys_)[static_cast<size_t>(action)];
}

std::string_view Bindings::label(const Input& input, Action action) const {
  return input.label(button(action, input.hands == Hands::Gamepad));
}

bool Bindings::can_bind(Button button, bool on_pad) {
  if (on_pad) return button >= PadSouth && button < StickUp && button != PadStart;
  return button < PadSouth && button != Escape && button != F1 && button != F;
}

void Bindings::bind(Action action, Button button) {
  auto& buttons = button >= PadSouth ? pad_ : keys_;
  Button& own = buttons[static_cast<size_t>(action)];
  std::ranges::replace(buttons, button, Button{own});
  own = button;
}

std::string Bindings::setting_name(Action action, bool on_pad) {
  return (on_pad ? "pad-" : "key-") + std::string(info_of(action).name);
}

bool Bindings::set(std::string_view name, std::string_view value) {
  const bool on_pad = name.starts_with("pad-");
  if (!on_pad && !name.starts_with("key-")) return false;
  const auto action = std::ranges::find(actions, name.substr(4), &ActionInfo::name);
  if (action == actions.end()) return false;
  for (size_t i = 0; i < button_count; ++i) {
    const auto button = static_cast<Button>(i);
    if (can_bind(button, on_pad) && lower_case(name_of(button)) == lower_case(value)) {
      bind(static_cast<Action>(action - actions.begin()), button);
      return true;
    }
  }
  throw InputError("{}: \"{}\" is not a button that can be used", name, value.substr(0, 40));
}

std::array<Button, 4> Bindings::buttons_of(Action action) const {
  const ActionInfo& info = info_of(action);
  const Button key = button(action, false);
  const bool spare_is_free = info.spare != info.key && std::ranges::count(keys_, info.spare) == 0;
  return {key, button(action, true), spare_is_free ? info.spare : key,
          info.wheel != info.key ? info.wheel : key};
}

bool Bindings::was_given(const Input& input, Action action) const {
  return input.pressed.any() && std::ranges::any_of(buttons_of(action), [&](Button button) {
           return input.was_pressed(button);
         });
}

float Bindings::amount(const Input& input, Action action) const {
  float most = 0;
  for (const Button button : buttons_of(action)) {
    float pull = input.is_held(button) ? 1 : 0;
    if (button == PadLeftTrigger) pull = input.left_trigger;
    if (button == PadRightTrigger) pull = input.right_trigger;
    most = std::max(most, ramp(trigger_dead_zone, 1, pull));
  }
  return most;
}

float Bindings::shaped(float stick) const {
  const float travel = ramp(stick_dead_zone, 0.95f, std::abs(stick));
  return std::copysign(travel * (0.45f + 0.55f * travel), stick);
}

Controls Bindings::controls(const Input& input) const {
  const auto is_on = [&](Action action) { return amount(input, action) > 0.5f; };
  const auto presses = [&](Action action) { return was_given(input, action) ? 1 : 0; };
  const WheelInput& wheel = input.wheel;
  const float steer = std::clamp(
      amount(input, Action::Left) - amount(input, Action::Right) - shaped(input.left_stick.x),
      -1.0f, 1.0f);
  const bool by_wheel = wheel.steers && steer == 0;
  return {.steer = by_wheel ? wheel.steer : steer,
          .throttle = std::max(amount(input, Action::Go), wheel.throttle),
          .brake = std::max(amount(input, Action::Brake), wheel.brake),
          .handbrake = is_on(Action::Handbrake),
          .boost = is_on(Action::Boost),
          .horn = is_on(Action::Horn),
          .direct_steering = by_wheel,
          .shift = presses(Action::GearUp) - presses(Action::GearDown)};
}

bool asks_anything(const Controls& controls) {
  return (controls.steer != 0 && !controls.direct_steering) || controls.throttle > 0 ||
         controls.brake > 0 || controls.handbrake;
}

}  // namespace lowbeam
