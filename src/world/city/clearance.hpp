#pragma once

#include "world/city/edifice.hpp"

namespace lowbeam {

// A map's roads have no widths and may run through its buildings. This cuts a building back from
// those that graze it, and opens a passage for those that cross it, or parts it if it is too low.
// Returns whether anything was cut.
bool clear_roads(Edifice& edifice, const RoadGraph& roads);

}  // namespace lowbeam
