#pragma once

#include "canvas/canvas.hpp"

namespace lowbeam {

// clang-format off
enum class Icon : uint8_t {
  None, Play, Pause, Rewind, Retry, Back, Next, Plus, Minus, Tick, Lock, Flag, Map, Pin, Car, Globe,
  Sky, Camera, Film, Build, Sliders, Power, Road, Open, Keep, Eye, Star, NoStar, Gem, Pump, Arrow, Clock,
  Parcel, Person, Skid, Bolt, Target, Moon, Loop, Shield,
  Arrows, Hill, Waves, House, Bin, Lines, Undo, Redo, Space,
};
// clang-format on

// Its strokes overlap, so it takes no opacity. `turn` is clockwise, as a cosine and a sine.
void draw_icon(Canvas& canvas, Icon icon, Vec2 centre, float size, Vec3 colour, Vec2 turn = {1, 0});

}  // namespace lowbeam
