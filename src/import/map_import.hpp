#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/bitmap.hpp"

namespace lowbeam {

inline constexpr float default_map_m = 4096;

struct MapImport {
  std::string world_json;
  float pixel_m = 0;
  std::vector<std::string> skipped;  // each with its place and cause
};

// Makes a city of a picture in the key's colours. With no `pixel_m`, its longer side is
// `default_map_m`. Throws InputError.
MapImport import_map(const Bitmap& bitmap, std::string_view name, std::optional<float> pixel_m);

}  // namespace lowbeam
