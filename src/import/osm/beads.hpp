#pragma once

#include "import/osm/strands.hpp"

namespace lowbeam::osm {

inline constexpr float bead_spacing_m = 4;

// Strands as strings of evenly spaced beads, which share one bead at each knot. A knot's bead has
// the knot's own number.
struct Beads {
  std::vector<Vec2> points;
  std::vector<std::vector<uint32_t>> strings;  // for each strand
};

// Moves roads apart by as little as gives each its own width, open forks, hairpins that a car can
// follow and room between junctions. Each strand has a passage for each of its string's gaps.
void spread(Beads& beads, const Strands& strands, std::span<const std::vector<Tip>> tips);

}  // namespace lowbeam::osm
