#pragma once

#include "render/picture.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// One layer for each Leaf and each tree's portrait: brightness in red and coverage in alpha.
std::vector<Picture> paint_leaves(Flora flora);

}  // namespace lowbeam
