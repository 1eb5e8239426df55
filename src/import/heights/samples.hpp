#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/grid.hpp"
#include "import/heights/georeference.hpp"

// The readers of each format. All throw InputError.
namespace lowbeam {

// What a file holds, before it is mended and scaled.
struct Samples {
  Grid<float> values;          // NaN in voids
  std::optional<float> white;  // the greatest value of a picture, whose levels are not metres
  bool is_in_metres = false;
  std::optional<Vec2> cell_m;
  std::optional<Georeference> place;
  bool is_in_other_projection = false;  // it has a place, but in terms that are not known here
  std::vector<std::string> assumed;
};

// Refuses a size past the limits. Call it before any memory is taken.
void check_heightmap_size(int64_t width, int64_t height);

Samples read_height_picture(std::string_view bytes);
Samples read_hgt(std::string_view file_name, std::string_view bytes);
Samples read_r16(std::string_view bytes, std::optional<Int2> grid);
Samples read_r32(std::string_view bytes, std::optional<Int2> grid);
Samples read_geotiff(std::string_view bytes);

}  // namespace lowbeam
