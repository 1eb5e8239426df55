#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// Fills the last six rows of 64 px cells of a picture 1,024 px square: `sign_alphabet` as bent
// tubes with their glow, and from cell 64 its capitals in the typeface, all of one width.
void paint_sign_glyphs(Picture& picture);

}  // namespace lowbeam
