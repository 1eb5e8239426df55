#pragma once

#include "game/build/orbit_camera.hpp"
#include "platform/input.hpp"

namespace lowbeam::build {

// The left button, or a lone finger, in one frame. A quick tap begins and ends in the same one.
struct Stroke {
  Vec2 at{0};      // in points
  Vec2 before{0};  // a frame ago
  Vec2 start{0};
  bool began = false;
  bool is_down = false;
  bool ended = false;
  bool cancelled = false;  // by a second finger or another button
  bool has_moved = false;  // further than a click or a tap wanders
  bool by_finger = false;

  // A mouse is somewhere even when it is not pressed.
  bool is_somewhere() const { return !by_finger || is_down || ended; }
};

// Tells the hand that holds a tool from those that move the camera, and moves it.
class Gestures {
 public:
  const Stroke& read(const Input& input, Vec2 screen_size, float dt_s, OrbitCamera& camera);
  const Stroke& stroke() const { return stroke_; }

 private:
  struct Grip {
    size_t fingers = 0;
    std::array<Vec2, 2> points{};  // of the first two
  };

  void follow(bool began, bool is_down, bool is_overruled, Vec2 moved);
  void read_mouse(const Input& input, Vec2 screen_size, OrbitCamera& camera);
  void read_fingers(const Input& input, Vec2 screen_size, OrbitCamera& camera);

  Stroke stroke_;
  Grip grip_;
};

}  // namespace lowbeam::build
