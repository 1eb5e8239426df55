#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// Draws a range of the kinds of tree from the side, with these leaves, and adds the pictures after
// them. Green marks what is wood.
void add_tree_portraits(std::vector<Picture>& leaves, uint32_t first, uint32_t end);

}  // namespace lowbeam
