#pragma once

#include "import/map_network.hpp"
#include "import/map_painting.hpp"

namespace lowbeam {

// Avenues and their tunnels, expressways and their ramps, then painted streets. Returns the
// centrelines as they were painted.
Rings lay_painted_roads(Network& network, const Painting& painting);

// Arches each road that crosses water at street level. The network must be complete.
void arch_bridges(Network& network, const Painting& painting);

}  // namespace lowbeam
