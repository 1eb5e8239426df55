#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/ground_heights.hpp"
#include "import/progress.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

struct OsmOptions {
  std::string name;
  HeightsUnder heights;  // flat without it
  Progress progress;
};

struct OsmImport {
  WorldFile file;
  std::vector<std::string> skipped;  // each with its cause
  std::vector<std::string> assumed;
};

// Makes a world of OpenStreetMap's XML or PBF, as docs/openstreetmap.md describes. Only in native
// builds. Throws InputError.
OsmImport import_osm(std::string_view bytes, const OsmOptions& options);

}  // namespace lowbeam
