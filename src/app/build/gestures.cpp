#include "app/build/gestures.hpp"

#include <utility>

namespace lowbeam::build {
namespace {

constexpr float turn_per_point_rad = 0.3f * degree;

float axis(const Input& input, Button less, Button more) {
  return static_cast<float>(input.is_held(more)) - static_cast<float>(input.is_held(less));
}

void read_keys(const Input& input, Vec2 screen_size, float dt_s, OrbitCamera& camera) {
  const Vec2 slide{axis(input, Button::A, Button::D) + axis(input, Button::Left, Button::Right),
                   axis(input, Button::S, Button::W) + axis(input, Button::Down, Button::Up)};
  camera.slide(slide * (0.9f * dt_s));
  camera.turn(axis(input, Button::E, Button::Q) * 1.6f * dt_s, 0);
  if (const float out = axis(input, Button::Equal, Button::Minus); out != 0) {
    camera.ease_zoom(screen_size / 2.0f, 1 + out * 1.6f * dt_s);
  }
}

}  // namespace

void Gestures::follow(bool began, bool is_down, bool is_overruled, Vec2 moved) {
  const float slack = stroke_.by_finger ? 12 : 5;
  const bool was_down = stroke_.is_down;
  stroke_.began = began && !was_down && !is_overruled;
  stroke_.cancelled = was_down && is_overruled;
  const bool is_live = (was_down || stroke_.began) && !is_overruled;
  stroke_.is_down = is_live && is_down;
  stroke_.ended = is_live && !is_down;
  // In a slow frame the hand is some way on from where it came down.
  if (stroke_.began) stroke_.start = stroke_.before = stroke_.at - moved;
  stroke_.has_moved =
      is_live && ((was_down && stroke_.has_moved) || distance(stroke_.start, stroke_.at) > slack);
}

void Gestures::read_mouse(const Input& input, Vec2 screen_size, OrbitCamera& camera) {
  const Vec2 moved = input.drag * screen_size;
  const bool shifted = input.is_held(Button::LeftShift) || input.is_held(Button::RightShift);
  const bool turns = input.is_held(Button::MouseRight);
  const bool pans =
      input.is_held(Button::MouseMiddle) || (shifted && input.is_held(Button::MouseLeft));
  if (turns) {
    camera.turn(-moved.x * turn_per_point_rad, moved.y * turn_per_point_rad);
  } else if (pans) {
    camera.drag(screen_size, stroke_.at - moved, stroke_.at);
  }
  if (input.scroll != 0) camera.ease_zoom(stroke_.at, exact::pow(0.8f, input.scroll));
  follow(input.was_pressed(Button::MouseLeft), input.held[static_cast<size_t>(Button::MouseLeft)],
         turns || pans, moved);
}

// Two fingers pan, pinch and twist, and three turn and tilt.
void Gestures::read_fingers(const Input& input, Vec2 screen_size, OrbitCamera& camera) {
  const std::vector<Vec2>& fingers = input.touches;
  Grip grip{fingers.size()};
  if (fingers.size() >= 2) grip.points = {fingers[0] * screen_size, fingers[1] * screen_size};
  const Grip before = std::exchange(grip_, grip);
  const Vec2 moved = input.drag * screen_size;
  if (grip.fingers == 2 && before.fingers == 2) {
    camera.carry(screen_size, before.points, grip.points);
  } else if (grip.fingers > 2) {
    camera.turn(-moved.x * turn_per_point_rad, moved.y * turn_per_point_rad);
  }
  follow(before.fingers == 0 && (grip.fingers == 1 || !input.taps.empty()), grip.fingers > 0,
         grip.fingers > 1, moved);
}

const Stroke& Gestures::read(const Input& input, Vec2 screen_size, float dt_s,
                             OrbitCamera& camera) {
  stroke_.before = stroke_.at;
  stroke_.at = (input.taps.empty() ? input.pointer : input.taps.back()) * screen_size;
  stroke_.by_finger = input.hands == Hands::Touch;
  read_keys(input, screen_size, dt_s, camera);
  if (stroke_.by_finger) {
    read_fingers(input, screen_size, camera);
  } else {
    read_mouse(input, screen_size, camera);
  }
  return stroke_;
}

}  // namespace lowbeam::build
