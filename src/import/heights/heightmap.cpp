#include "import/heights/heightmap.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "import/content.hpp"
#include "import/heights/filters.hpp"
#include "import/heights/samples.hpp"

namespace lowbeam {
namespace {

Samples read_samples(std::string_view file_name, std::string_view bytes, std::optional<Int2> grid) {
  if (bytes.empty()) throw InputError("the file is empty");
  const Content content = content_of(file_name, bytes);
  if (content == Content::Picture) return read_height_picture(bytes);
  if (content == Content::Tiff) return read_geotiff(bytes);
  if (content == Content::Hgt) return read_hgt(file_name, bytes);
  if (content == Content::R16) return read_r16(bytes, grid);
  if (content == Content::R32) return read_r32(bytes, grid);
  throw InputError("not a heightmap: expected a PNG, a GeoTIFF, or a .hgt, .r16 or .r32 file");
}

// Files that name no value for their voids use one that no place has.
void mark_voids(Samples& samples) {
  if (samples.white) {
    void_specks(samples.values, 0);
    void_specks(samples.values, *samples.white);
    return;
  }
  const Vec2 real = samples.is_in_metres ? Vec2{lowest_land_m, highest_land_m} : Vec2{-1e6f, 1e6f};
  for (float& value : samples.values.cells) {
    const bool is_real = value >= real.x && value <= real.y && value != -9999;
    if (!is_real) value = NAN;
  }
}

// Surveys of land leave out the sea, which shows as a wide void that low ground runs up to.
bool voids_are_sea(const Grid<float>& heights, size_t voids) {
  constexpr float shore_m = 15;
  if (voids < heights.cells.size() / 50) return false;
  int low_edges = 0;
  int edges = 0;
  for_each_cell({1, 1}, heights.size - 1, [&](Int2 at) {
    for (const Int2 other : {at - Int2{1, 0}, at - Int2{0, 1}}) {
      if (std::isnan(heights[at]) == std::isnan(heights[other])) continue;
      ++edges;
      low_edges += std::abs(std::fmin(heights[at], heights[other])) < shore_m ? 1 : 0;
    }
  });
  return 2 * low_edges > edges;
}

void mend_voids(const Samples& samples, Heightmap& map) {
  const auto is_void = [](float value) { return std::isnan(value); };
  std::vector<float>& cells = map.heights_m.cells;
  const auto voids = static_cast<size_t>(std::ranges::count_if(cells, is_void));
  if (voids == cells.size()) throw InputError("it holds no heights: every sample is a void");
  if (voids == 0) return;
  if (samples.is_in_metres && voids_are_sea(map.heights_m, voids)) {
    std::ranges::replace_if(cells, is_void, 0);
    map.assumed.push_back(std::format("sea, in the {} samples with no data", voids));
    return;
  }
  fill_voids(map.heights_m);
  map.skipped.push_back(
      std::format("{} void samples, filled in from the ground round them", voids));
}

// A picture with no scale becomes a few kilometres of country.
float usual_cell_m(Int2 size) {
  constexpr float longer_side_m = 9600;
  constexpr float least_shorter_side_m = 1000;
  const Vec2 sides{std::max(size.x, size.y) - 1, std::min(size.x, size.y) - 1};
  return std::ceil(
      std::max(std::min(longer_side_m / sides.x, 16.0f), least_shorter_side_m / sides.y));
}

void choose_cell(const Samples& samples, const HeightScale& scale, Heightmap& map) {
  const std::optional<Vec2> own =
      map.place ? map.place->cell_m_at(glm::dvec2{map.heights_m.size - 1} / 2.0) : samples.cell_m;
  map.cell_is_known = own || scale.cell_m;
  map.cell_m = scale.cell_m.value_or(own.value_or(Vec2{usual_cell_m(map.heights_m.size)}));
  const bool is_sound = std::min(map.cell_m.x, map.cell_m.y) >= min_height_cell_m &&
                        std::max(map.cell_m.x, map.cell_m.y) <= max_height_cell_m;
  if (!is_sound) {
    throw InputError("it says that its samples are {:.3g} by {:.3g} m apart; give --cell-m",
                     map.cell_m.x, map.cell_m.y);
  }
}

// The rise for the whole of `values` that makes hill country, which a road can cross.
float usual_rise_m(const Heightmap& map, Vec2 values) {
  constexpr float steep_slope = 0.26f;
  constexpr float measured_over_m = 40;
  const Grid<float>& heights = map.heights_m;
  const Int2 size = glm::clamp(Int2{map.size_m() / measured_over_m}, Int2{2}, heights.size);
  const Vec2 step = Vec2{heights.size - 1} / Vec2{size - 1};
  const Grid<float> coarse = resampled(heights, size, Vec2{0}, step);
  const float slope =
      quantile(size, 0.9f, [&](Int2 at) { return slope_at(coarse, at, step * map.cell_m); });
  const Vec2 used = range_of(heights);
  const float most_m = std::min(1200.0f, std::min(map.size_m().x, map.size_m().y) / 8);
  const float per_value = std::min(steep_slope / slope, most_m / (used.y - used.x));
  return std::isfinite(per_value) ? std::ceil(per_value * (values.y - values.x)) : 0;
}

void stretch(Heightmap& map, Vec2 from, Vec2 to_m) {
  constexpr float least_span = 1e-30f;  // or the gain would be infinite
  const float gain = from.y - from.x > least_span ? (to_m.y - to_m.x) / (from.y - from.x) : 0;
  for (float& height : map.heights_m.cells) height = to_m.x + (height - from.x) * gain;
  map.step_m *= gain;
}

void choose_heights(const Samples& samples, const HeightScale& scale, Vec2 used, Heightmap& map) {
  const Vec2 values = samples.white ? Vec2{0, *samples.white} : used;
  map.is_above_sea = samples.is_in_metres || scale.range_m;
  if (scale.range_m) {
    stretch(map, values, *scale.range_m);
  } else if (!samples.is_in_metres) {
    const float rise_m = usual_rise_m(map, values);
    stretch(map, values, {0, rise_m});
    map.guessed_rise_m = rise_m;
  } else if (scale.cell_m && (map.place || samples.cell_m)) {
    const Vec2 own = samples.cell_m ? *samples.cell_m : map.place->cell_m_at({0, 0});
    const float shrink = std::sqrt(map.cell_m.x * map.cell_m.y / (own.x * own.y));
    // A size near the file's own is only a rounding of it.
    if (std::abs(shrink - 1) < 0.3f) return;
    const bool stays_earthly =
        used.x * shrink >= lowest_land_m && used.y * shrink <= highest_land_m;
    if (!stays_earthly) {
      throw InputError(
          "--cell-m would make its heights {:.3g} times as great; give --height-range too", shrink);
    }
    stretch(map, {0, 1}, {0, shrink});
    map.assumed.push_back(std::format(
        "heights times {:.3f}, like the distances, to keep the slopes (--height-range)", shrink));
  }
}

void resample(Heightmap& map, Int2 size) {
  check_heightmap_size(size.x, size.y);
  const Vec2 step = Vec2{map.heights_m.size - 1} / Vec2{size - 1};
  map.heights_m = resampled(map.heights_m, size, Vec2{0}, step);
  map.cell_m *= step;
  if (map.place) map.place->step *= glm::dvec2{step};
}

}  // namespace

std::vector<std::string> Heightmap::all_assumed() const {
  std::vector<std::string> all = assumed;
  if (!cell_is_known) {
    const std::string southward = cell_m.x == cell_m.y ? "" : std::format(" by {:.4g}", cell_m.y);
    all.push_back(std::format("{:.4g}{} m between samples (--cell-m)", cell_m.x, southward));
  }
  if (guessed_rise_m) {
    all.push_back(std::format("heights of 0 to {:.0f} m, from black to white (--height-range)",
                              *guessed_rise_m));
  }
  return all;
}

Heightmap read_heightmap(std::string_view file_name, std::string_view bytes,
                         const HeightScale& scale) {
  constexpr float terraced_levels = 300;
  Samples samples = read_samples(file_name, bytes, scale.grid);
  mark_voids(samples);
  const Vec2 used = range_of(samples.values);
  Heightmap map{.step_m = level_step(samples.values),
                .place = samples.place,
                .is_in_other_projection = samples.is_in_other_projection,
                .assumed = samples.assumed};
  map.heights_m = std::move(samples.values);
  mend_voids(samples, map);
  // By what it holds, not by its depth: many a 16-bit file was saved from an 8-bit one. Whole
  // metres make terraces only where the samples are close.
  choose_cell(samples, scale, map);
  if (map.step_m > 0 && (samples.is_in_metres ? map.cell_m.x < 20 * map.step_m
                                              : used.y - used.x < terraced_levels * map.step_m)) {
    smooth_terraces(map.heights_m, map.step_m);
  }
  choose_heights(samples, scale, used, map);
  if (scale.grid && *scale.grid != map.heights_m.size) resample(map, *scale.grid);
  return map;
}

}  // namespace lowbeam
