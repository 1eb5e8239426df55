#pragma once

#include <cstddef>
#include <cstdint>

namespace lowbeam {

// The pieces of a car that can be harmed one by one. Of a pair, the left comes first.
enum class Panel : uint8_t {
  Shell,  // all that never comes off
  Bonnet,
  Boot,  // or tailgate
  LeftDoor,
  RightDoor,
  LeftWing,
  RightWing,
  FrontBumper,
  RearBumper,
  Windscreen,
  RearWindow,
  LeftWindow,
  RightWindow,
  LeftHeadlamp,
  RightHeadlamp,
  LeftTailLamp,
  RightTailLamp,
  LeftMirror,
  RightMirror,
  FrontLeftWheel,
  FrontRightWheel,
  RearLeftWheel,
  RearRightWheel,
};
inline constexpr size_t panel_count = 23;

constexpr size_t index_of(Panel panel) { return static_cast<size_t>(panel); }
constexpr Panel panel_after(Panel first, size_t count) {
  return static_cast<Panel>(index_of(first) + count);
}
constexpr Panel wheel_panel(size_t wheel) { return panel_after(Panel::FrontLeftWheel, wheel); }
constexpr bool is_wheel(Panel panel) { return panel >= Panel::FrontLeftWheel; }
constexpr bool is_glass(Panel panel) {
  return panel >= Panel::Windscreen && panel <= Panel::RightWindow;
}

// The panel that this one is fixed to, and moves with.
constexpr Panel carrier_of(Panel panel) {
  if (panel == Panel::LeftWindow || panel == Panel::LeftMirror) return Panel::LeftDoor;
  if (panel == Panel::RightWindow || panel == Panel::RightMirror) return Panel::RightDoor;
  return Panel::Shell;
}

// Four bytes wide, since it is part of the simulation's state.
enum class Condition : uint32_t {  // NOLINT(performance-enum-size)
  Sound,
  Loose,  // a panel swings or hangs, glass is crazed, a lamp flickers, a wheel is bent
  Off,    // a body of its own
  Gone,   // shattered, or left behind
};

}  // namespace lowbeam
