#pragma once

#include <vector>

#include "import/heights/tract.hpp"

namespace lowbeam {

// Where rain would gather, largest first: the main stream of each of the few largest valleys, down
// to the water or the edge.
std::vector<RiverSpec> find_rivers(const Tract& tract);

}  // namespace lowbeam
