#include "app/bindings.hpp"

namespace lowbeam {
namespace {

constexpr std::array<std::pair<Command, Button>, 31> bindings{{
    {Command::Menu, Button::Escape},
    {Command::Menu, Button::PadStart},
    {Command::Back, Button::PadEast},
    {Command::Confirm, Button::Enter},
    {Command::Confirm, Button::Space},
    {Command::Confirm, Button::PadSouth},
    {Command::Up, Button::Up},
    {Command::Up, Button::W},
    {Command::Up, Button::PadUp},
    {Command::Down, Button::Down},
    {Command::Down, Button::S},
    {Command::Down, Button::PadDown},
    {Command::Left, Button::Left},
    {Command::Left, Button::A},
    {Command::Left, Button::PadLeft},
    {Command::Right, Button::Right},
    {Command::Right, Button::D},
    {Command::Right, Button::PadRight},
    {Command::Beams, Button::L},
    {Command::Beams, Button::PadDown},
    {Command::Reset, Button::R},
    {Command::Reset, Button::PadNorth},
    {Command::Camera, Button::C},
    {Command::Camera, Button::PadEast},
    {Command::Autopilot, Button::P},
    {Command::Autopilot, Button::PadBack},
    {Command::Fullscreen, Button::F},
    {Command::Help, Button::F1},
    {Command::Help, Button::PadUp},
    {Command::Back, Button::Escape},
    {Command::Reset, Button::WheelReset},
}};

// A worn stick rests off centre. Past the dead zone the output rises from zero, gently at first.
float shaped_stick(float raw) {
  const float travel = ramp(0.16f, 0.95f, std::abs(raw));
  return std::copysign(travel * (0.45f + 0.55f * travel), raw);
}

float shaped_trigger(float raw) { return raw < 0.03f ? 0 : raw; }

}  // namespace

bool was_given(const Input& input, Command command) {
  return std::ranges::any_of(bindings, [&](const auto& binding) {
    return binding.first == command && input.was_pressed(binding.second);
  });
}

Controls driving_controls(const Input& input) {
  const auto any = [&](auto... buttons) { return (input.is_held(buttons) || ...) ? 1.0f : 0.0f; };
  const float keys = any(Button::A, Button::Left, Button::PadLeft) -
                     any(Button::D, Button::Right, Button::PadRight);
  const auto tapped = [&](auto... buttons) { return (input.was_pressed(buttons) || ...) ? 1 : 0; };
  const WheelInput& wheel = input.wheel;
  const float steer = std::clamp(keys - shaped_stick(input.left_stick.x), -1.0f, 1.0f);
  const bool by_wheel = wheel.steers && steer == 0;
  return {
      .steer = by_wheel ? wheel.steer : steer,
      .throttle = std::max(
          {any(Button::W, Button::Up), shaped_trigger(input.right_trigger), wheel.throttle}),
      .brake =
          std::max({any(Button::S, Button::Down), shaped_trigger(input.left_trigger), wheel.brake}),
      .handbrake = any(Button::Space, Button::PadSouth, Button::WheelHandbrake) > 0,
      .boost = any(Button::LeftShift, Button::RightShift, Button::PadWest, Button::WheelBoost) > 0,
      .horn = any(Button::H, Button::PadStickClick, Button::WheelHorn) > 0,
      .direct_steering = by_wheel,
      .shift = tapped(Button::E, Button::PadRightShoulder, Button::WheelShiftUp) -
               tapped(Button::Q, Button::PadLeftShoulder, Button::WheelShiftDown)};
}

bool asks_anything(const Controls& controls) {
  return (controls.steer != 0 && !controls.direct_steering) || controls.throttle > 0 ||
         controls.brake > 0 || controls.handbrake;
}

std::array<Hint, 11> hints_for(const Input& input) {
  const auto pick = [&](std::string_view action, std::array<std::string_view, 2> keys,
                        std::array<std::string_view, 2> pad) {
    return Hint{input.hands == Hands::Gamepad ? pad : keys, action};
  };
  const auto key = [&](Button button) { return input.label(button); };
  return {pick("Go, brake and reverse", {key(Button::W), key(Button::S)}, {"RT", "LT"}),
          pick("Steer", {key(Button::A), key(Button::D)}, {"Stick"}),
          pick("Handbrake", {"Space"}, {"A"}),
          pick("High beam", {key(Button::L)}, {"Down"}),
          pick("Back to the road", {key(Button::R)}, {"Y"}),
          pick("Boost", {"Shift"}, {"X"}),
          pick("Gear down, up", {key(Button::Q), key(Button::E)}, {"LB", "RB"}),
          pick("Horn", {key(Button::H)}, {"L3"}),
          pick("Camera", {key(Button::C)}, {"B"}),
          pick("Autopilot", {key(Button::P)}, {"Back"}),
          pick("Menu", {"Esc"}, {"Start"})};
}

}  // namespace lowbeam
