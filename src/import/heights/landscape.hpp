#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/heights/heightmap.hpp"
#include "import/progress.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

inline constexpr float max_landscape_m = 24'000;
inline constexpr float min_landscape_m = 100;
inline constexpr int max_landscape_nodes = 4097;  // a side

struct LandscapeOptions {
  std::string name;
  std::optional<float> water_m;  // minus infinity for none
  std::optional<LatLon> centre;  // of the part to keep, where the whole is too large
  Progress progress = [](std::string_view, float) {};
};

struct MadeLandscape {
  WorldFile file;
  std::vector<std::string> assumed;
  std::vector<std::string> skipped;
};

// Gives a heightmap water, woods, a loop of road and a village. Throws InputError.
MadeLandscape make_landscape(Heightmap map, const LandscapeOptions& options);

}  // namespace lowbeam
