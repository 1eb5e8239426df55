#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/ground_heights.hpp"
#include "import/heights/heightmap.hpp"

namespace lowbeam {

struct NamedHeightmap {
  std::string name;
  Heightmap map;
};

// The ground under a map, from tiles that must outlive the result; where they overlap, the first
// wins. One with no place of its own is laid over the middle of `area`. Adds to `assumed`, and
// throws InputError if the tiles cover less than half of `area`.
GroundHeights heights_under(std::span<NamedHeightmap> tiles, const GeoBox& area,
                            std::vector<std::string>& assumed);

}  // namespace lowbeam
