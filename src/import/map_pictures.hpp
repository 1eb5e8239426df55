#pragma once

#include "import/bitmap.hpp"

namespace lowbeam {

// A small port in the key's colours, to paint over.
Bitmap draw_template();

// Each colour with its name.
Bitmap draw_colour_key();

}  // namespace lowbeam
