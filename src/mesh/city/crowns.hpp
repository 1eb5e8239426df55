#pragma once

#include "mesh/city/dressing.hpp"

namespace lowbeam {

// What gives a building its outline: pitched roofs, stacks, a tower's lights, a landmark's own top.
void add_crown(const Building& building, const Facade& facade, const Masses& masses,
               Dressing& dressing);

// A landmark's shaft or chimney.
inline bool is_windowless(const Building& building, const Wall& wall) {
  return building.landmark != Landmark::None && wall.size_m.x < 10.5f;
}

inline bool has_pitched_roof(const Building& building) {
  return building.landmark == Landmark::None && building.height_m < 22 &&
         (building.style == DistrictStyle::OldTown || building.style == DistrictStyle::Harbour ||
          (building.style == DistrictStyle::Industrial && building.seed % 2 == 0));
}

}  // namespace lowbeam
