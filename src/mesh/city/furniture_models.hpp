#pragma once

#include "mesh/city/quads.hpp"
#include "world/city/furniture_kinds.hpp"

namespace lowbeam {

Quads make_furniture(Furniture kind);
// Lies over one of a signal head's dark lenses, in the colour of its instance.
Quads make_lit_lens();
// The cards that go with `Furniture::Tree`. They use the first picture of the leaves.
Mesh make_street_tree_crown();

}  // namespace lowbeam
