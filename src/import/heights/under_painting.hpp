#pragma once

#include <string>
#include <vector>

#include "import/heights/heightmap.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

// Stretches heights under a painted city, whose lowest ground and whose quays stay at zero. Unless
// `keeps_rise`, its hills are made as gentle as streets need. Adds to `assumed`.
void lay_under_painting(const Heightmap& map, bool keeps_rise, WorldFile& city,
                        std::vector<std::string>& assumed);

}  // namespace lowbeam
