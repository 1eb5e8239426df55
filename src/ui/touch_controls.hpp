#pragma once

#include <span>

#include "canvas/canvas.hpp"
#include "sim/controls.hpp"

namespace lowbeam {

// A steering strip under the left thumb, pedals under the right, and a menu button, within `area`.
class TouchControls {
 public:
  explicit TouchControls(const Box& area);

  // Every finger counts, and each works whichever control it is nearest to now.
  Controls read(std::span<const Vec2> fingers) const;
  bool is_on_menu_button(Vec2 point) const;
  void draw(Canvas& canvas, const Controls& controls) const;

 private:
  Box steering_;
  Box throttle_;
  Box brake_;
  Box handbrake_;
  Box menu_;
};

}  // namespace lowbeam
