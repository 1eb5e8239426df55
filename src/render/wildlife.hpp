#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

// Fireflies, and eyes between the trunks. Both are functions of place and time, with no state.
void gather_wildlife(const Sight& sight, const Tiles& tiles);

}  // namespace lowbeam
