#pragma once

#include "import/map_network.hpp"
#include "import/map_painting.hpp"

namespace lowbeam {

// Runs a street round the edge of the built-up land, then divides each quarter between the main
// roads into blocks of its district's size. Leaves no dead end.
void lay_side_streets(Network& network, const Painting& painting);

}  // namespace lowbeam
