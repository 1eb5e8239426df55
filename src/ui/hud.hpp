#pragma once

#include <span>
#include <string_view>

#include "canvas/canvas.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

inline constexpr float dial_radius = 68;

// Speed, gear and revs.
void draw_dial(Canvas& canvas, Vec2 centre, float scale, const CarSnapshot& car);

struct Hint {
  std::array<std::string_view, 2> keys;  // the second may be empty
  std::string_view action;
};

// A list of controls whose bottom left is at `corner`.
void draw_hints(Canvas& canvas, Vec2 corner, std::span<const Hint> hints, float opacity);

// One line on a dark pill.
void draw_notice(Canvas& canvas, Vec2 centre, std::string_view text, float opacity);

}  // namespace lowbeam
