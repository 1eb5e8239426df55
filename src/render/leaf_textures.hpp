#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// One layer for each Leaf: brightness in red and coverage in alpha.
std::vector<Picture> paint_leaves();
// All that a city needs.
std::vector<Picture> paint_street_leaves();

}  // namespace lowbeam
