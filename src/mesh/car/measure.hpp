#pragma once

#include "mesh/car/workshop.hpp"

namespace lowbeam::coachwork {

constexpr bool is_right_of_pair(Panel panel) {
  using enum Panel;
  return panel == RightDoor || panel == RightWing || panel == RightWindow ||
         panel == RightHeadlamp || panel == RightTailLamp || panel == RightMirror;
}

// Only the figures of the wheels.
CarShape measure_wheels(const Loft& loft, const BodySpec& body);
// `panels` are whole, and fitted to `body`.
CarShape measure_car(const Loft& loft, const BodySpec& body,
                     const std::array<Mesh, panel_count>& panels);

}  // namespace lowbeam::coachwork
