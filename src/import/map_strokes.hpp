#pragma once

#include <vector>

#include "import/map_painting.hpp"

namespace lowbeam {

// The centrelines of what is painted in a road's ink, longest first, each running straight on
// through whatever crosses it. An avenue's carries on through tunnels. A closed one repeats its
// first point.
std::vector<std::vector<Vec2>> trace_strokes(const Painting& painting, Ink ink);

}  // namespace lowbeam
