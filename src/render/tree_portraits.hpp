#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// Draws each kind of tree from the side, with these leaves, and adds the pictures after them.
// Green marks what is wood.
void add_tree_portraits(std::vector<Picture>& leaves);

}  // namespace lowbeam
