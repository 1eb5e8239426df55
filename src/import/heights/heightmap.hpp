#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/grid.hpp"
#include "import/heights/georeference.hpp"

namespace lowbeam {

inline constexpr size_t max_heightmap_bytes = size_t{512} << 20;
inline constexpr int max_heightmap_side = 16'385;
inline constexpr int max_heightmap_samples = 120'000'000;  // a whole degree at a third of a second
inline constexpr float lowest_land_m = -11'000;
inline constexpr float highest_land_m = 9000;
inline constexpr double min_height_cell_m = 0.05;
inline constexpr double max_height_cell_m = 5000;

// What the user says of a file, which wins over what the file says.
struct HeightScale {
  std::optional<Vec2> cell_m;   // between samples, eastward and southward
  std::optional<Vec2> range_m;  // of black and white, or of the lowest and highest metres
  std::optional<Int2> grid;     // a raw file's samples across and down; any other is resampled
};

struct Heightmap {
  Grid<float> heights_m;  // from the north-west corner, with no voids
  Vec2 cell_m{0};
  float step_m = 0;            // between the levels that the file could hold; zero for floats
  bool is_above_sea = false;   // whether zero is known to be the sea's level
  bool cell_is_known = false;  // from the file or the user
  std::optional<float> guessed_rise_m;  // from black to white, where neither said
  std::optional<Georeference> place;
  bool is_in_other_projection = false;  // it has a place, but in terms that are not known here
  std::vector<std::string> assumed;     // apart from the cell and the rise
  std::vector<std::string> skipped;

  Vec2 size_m() const { return Vec2{heights_m.size - 1} * cell_m; }
  // Each with the flag that overrides it.
  std::vector<std::string> all_assumed() const;
};

// Whether a PNG or JPEG is a heightmap, and not a painted map. Throws InputError.
bool shows_heights(std::string_view picture_bytes);

// A PNG, JPEG, GeoTIFF, .hgt, .r16 or .r32 file. Throws InputError.
Heightmap read_heightmap(std::string_view file_name, std::string_view bytes,
                         const HeightScale& scale = {});

}  // namespace lowbeam
