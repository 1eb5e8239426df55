#pragma once

#include "core/random.hpp"

namespace lowbeam {

// Gradient noise with one feature a unit, within about -1 to 1 and smooth in its second derivative.
// It repeats every `period` units, which must be powers of two.
float noise(uint32_t seed, Vec2 point, Int2 period = Int2{1 << 20});

// Of a lattice with one jittered point in each cell, the two that are nearest.
struct Pebble {
  float inset;  // how much nearer the first is
  float shade;  // a value of its own, from 0 to 1
};
Pebble pebble_at(uint32_t seed, Vec2 point, Int2 period);

}  // namespace lowbeam
