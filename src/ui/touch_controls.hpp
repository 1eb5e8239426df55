#pragma once

#include <optional>
#include <span>

#include "canvas/canvas.hpp"
#include "sim/controls.hpp"

namespace lowbeam {

// A steering strip under the left thumb, pedals under the right, and a menu button, within `area`.
class TouchControls {
 public:
  TouchControls(const Box& area, bool has_boost, bool manual_gears);

  // Every finger counts, and each works whichever control it is nearest to now.
  Controls read(std::span<const Vec2> fingers) const;
  // The gear change that a tap asks for.
  int shift_at(Vec2 point) const;
  // With some room round it.
  Box menu_button() const { return {menu_.low - 14.0f, menu_.high + 5.0f}; }
  // Empty while the gears take its place.
  Box beam_button() const { return beam_; }
  bool asks_rewind(std::span<const Vec2> fingers) const;
  void draw(Canvas& canvas, const Controls& controls, bool rewinding) const;

 private:
  Box steering_;
  Box throttle_;
  Box brake_;
  Box handbrake_;
  Box horn_;
  std::optional<Box> boost_;
  std::optional<Box> gears_;  // down on its left and up on its right
  Box beam_;
  Box menu_;
  Box rewind_;
};

}  // namespace lowbeam
