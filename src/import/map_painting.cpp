#include "import/map_painting.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

constexpr float colour_tolerance = 60;
// Across two cells. More than this is the edge of a brush, whose blend may look like a third
// colour.
constexpr float steepest_change = 44;
constexpr size_t least_speck_cells = 5;
constexpr size_t least_area_cells = 150;

Vec3 over_white(Pixel pixel) { return mix(Vec3{255}, Vec3{pixel}, ratio(pixel.a, 255)); }

// Each cell is the mean of the pixels that it covers.
Grid<Vec3> resample(const Bitmap& bitmap, float pixel_m) {
  const float pixels_per_cell = painting_cell_m / pixel_m;
  return Grid<uint8_t>(Int2{Vec2{bitmap.size} / pixels_per_cell + 0.5f})
      .transformed([&](Int2 cell) {
        const Int2 first{Vec2{cell} * pixels_per_cell};
        const Int2 last = glm::max(first, Int2{Vec2{cell + 1} * pixels_per_cell} - 1);
        Vec3 sum{0};
        for_each_cell(first, last, [&](Int2 pixel) { sum += over_white(bitmap.nearest(pixel)); });
        return sum / static_cast<float>((last.x - first.x + 1) * (last.y - first.y + 1));
      });
}

float mismatch(Vec3 colour, Ink ink) { return distance(colour, Vec3{colour_of(ink)}); }

Ink plain_ink(const Grid<Vec3>& colours, Int2 cell) {
  for (const Int2 step : {Int2{1, 0}, Int2{0, 1}}) {
    if (distance(colours.nearest(cell + step), colours.nearest(cell - step)) > steepest_change) {
      return Ink::Unknown;
    }
  }
  for (size_t i = 0; i < colour_key.size(); ++i) {
    if (mismatch(colours[cell], static_cast<Ink>(i)) < colour_tolerance) return static_cast<Ink>(i);
  }
  return Ink::Unknown;
}

// Known inks flood the unknown cells, each taking first those that cost it least, from 0 to 255.
void flood_unknown(Grid<Ink>& inks, const auto& cost) {
  std::array<std::vector<std::pair<Int2, Ink>>, 256> waiting;
  size_t level = 0;
  const auto offer_neighbours = [&](Int2 cell) {
    for (const Int2 step : four_ways) {
      const Int2 next = cell + step;
      if (!inks.holds(next) || inks[next] != Ink::Unknown) continue;
      waiting[std::clamp<size_t>(cost(next, inks[cell]), level, 255)].emplace_back(next,
                                                                                   inks[cell]);
    }
  };
  inks.for_each([&](Int2 cell) {
    if (inks[cell] != Ink::Unknown) offer_neighbours(cell);
  });
  for (; level < waiting.size(); ++level) {
    size_t next = 0;  // the list grows as it is read
    while (next < waiting[level].size()) {
      const auto [cell, ink] = waiting[level][next++];
      if (inks[cell] != Ink::Unknown) continue;
      inks[cell] = ink;
      offer_neighbours(cell);
    }
  }
}

void forget_specks(Grid<Ink>& inks, size_t least_cells) {
  for_each_patch(Grid<Ink>(inks), [&](std::span<const Int2> cells) {
    if (cells.size() >= least_cells) return;
    for (const Int2 cell : cells) inks[cell] = Ink::Unknown;
  });
}

}  // namespace

Painting read_painting(const Bitmap& bitmap, float pixel_m) {
  const Grid<Vec3> colours = resample(bitmap, pixel_m);
  Painting painting{colours.transformed([&](Int2 cell) { return plain_ink(colours, cell); })};
  Grid<Ink>& inks = painting.inks;
  const float unknown = ratio(std::ranges::count(inks.cells, Ink::Unknown), inks.cells.size());
  if (unknown > 0.5f) {
    throw InputError("{:.0f}% of the picture is in none of the key's colours; see lowbeam template",
                     unknown * 100);
  }
  // Only a road's very middle is plain, so a road's specks are kept.
  const Grid<Ink> plain = inks;
  forget_specks(inks, least_speck_cells);
  inks.for_each([&](Int2 cell) {
    if (is_road(plain[cell])) inks[cell] = plain[cell];
  });
  flood_unknown(inks, [&](Int2 cell, Ink ink) {
    return static_cast<size_t>(mismatch(colours[cell], ink) / 2);
  });

  const auto evenly = [](Int2, Ink) { return size_t{0}; };
  painting.areas =
      inks.transformed([&](Int2 cell) { return is_road(inks[cell]) ? Ink::Unknown : inks[cell]; });
  forget_specks(painting.areas, least_speck_cells * 4);
  flood_unknown(painting.areas, evenly);
  forget_specks(painting.areas, least_area_cells);
  flood_unknown(painting.areas, evenly);
  if (std::ranges::none_of(painting.areas.cells, is_district)) {
    throw InputError("no district is painted in the picture; see lowbeam template");
  }
  return painting;
}

}  // namespace lowbeam
