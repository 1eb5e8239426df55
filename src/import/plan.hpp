#pragma once

#include "import/bitmap.hpp"
#include "world/world.hpp"

namespace lowbeam {

// A world from above, north up and lit from the north-west, with its longer side `side_px` long.
Bitmap draw_plan(const World& world, int side_px);

}  // namespace lowbeam
