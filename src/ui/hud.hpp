#pragma once

#include <span>
#include <string_view>

#include "snapshot/snapshot.hpp"
#include "ui/widgets.hpp"

namespace lowbeam {

inline constexpr float dial_radius = 68;

// Speed, gear and revs.
void draw_dial(Canvas& canvas, Vec2 centre, float scale, const CarSnapshot& car, bool miles);

// A list of controls whose top left is at `corner`.
void draw_key_list(Canvas& canvas, Vec2 corner, std::span<const Hint> hints, float opacity);

}  // namespace lowbeam
