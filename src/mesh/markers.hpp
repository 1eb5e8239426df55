#pragma once

#include "mesh/car_model.hpp"
#include "snapshot/snapshot.hpp"

// The shapes of missions' markers. A vertex's uv is how far it moves along x and z for each metre
// of the marker's half width, and its openness is its opacity.
namespace lowbeam {

enum class MarkerFinish : uint8_t {
  Light,  // in the marker's colour
  White,
  Shade,  // a dark backing, which sets the light off against a bright day or a neon sign
  Glass,  // brightest at its rim
};

// A skin's detail.
enum class MarkerMount : uint8_t {
  Fixed,
  Badge
};  // a badge faces the eye, and grows with distance

Mesh make_marker(MarkerKind kind);
// The whole car at rest, in glass.
Mesh make_ghost(const CarModel& car);

}  // namespace lowbeam
