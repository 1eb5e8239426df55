#pragma once

#include "import/bitmap.hpp"
#include "world/world.hpp"

namespace lowbeam {

// A world from above, with its longer side `side_px` long.
Bitmap draw_plan(const World& world, int side_px);

// A small port in the key's colours, to paint over.
Bitmap draw_template();

// Each colour with its name.
Bitmap draw_colour_key();

}  // namespace lowbeam
