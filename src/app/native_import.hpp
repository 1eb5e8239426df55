#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "import/heights/heightmap.hpp"
#include "import/progress.hpp"

namespace lowbeam {

struct ImportJob {
  std::vector<std::filesystem::path> files;    // a map or heights or both, told apart by content
  std::vector<std::filesystem::path> heights;  // known to be heights
  std::string name;                            // the world's
  HeightScale scale;                           // with a painted map, its cell is that map's pixel
  std::optional<float> water_m;
  std::optional<LatLon> centre;
};

struct Imported {
  std::string world_json;
  std::optional<Vec2> cell_m;  // of a painted map, or else of the heights
  std::vector<std::string> assumed;
  std::vector<std::string> skipped;
};

// Writes nothing. Throws an InputError that names the file.
Imported import_world(const ImportJob& job, const Progress& progress);

}  // namespace lowbeam
