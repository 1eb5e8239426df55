#include "import/heights/under_map.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "import/heights/filters.hpp"

namespace lowbeam {
namespace {

std::string describe(const GeoBox& box) {
  return std::format("latitude {:.3f} to {:.3f}, longitude {:.3f} to {:.3f}",
                     box.south_west.latitude, box.north_east.latitude, box.south_west.longitude,
                     box.north_east.longitude);
}

std::string srtm_tile_at(LatLon place) {
  return std::format("{}{:02.0f}{}{:03.0f}.hgt", place.latitude < 0 ? 'S' : 'N',
                     std::abs(std::floor(place.latitude)), place.longitude < 0 ? 'W' : 'E',
                     std::abs(std::floor(place.longitude)));
}

// `share` runs from the north-west corner.
LatLon within(const GeoBox& area, glm::dvec2 share) {
  return {std::lerp(area.north_east.latitude, area.south_west.latitude, share.y),
          std::lerp(area.south_west.longitude, area.north_east.longitude, share.x)};
}

// Heights that were only guessed are guessed again, as the gentler slopes that a town has.
void change_cell(Heightmap& map, Vec2 cell_m) {
  const float gain = 0.4f * std::min(cell_m.x, cell_m.y) / map.cell_m.x;
  map.cell_m = cell_m;
  if (!map.guessed_rise_m) return;
  *map.guessed_rise_m *= gain;
  for (float& height_m : map.heights_m.cells) height_m *= gain;
}

void lay_over(NamedHeightmap& tile, const GeoBox& area, std::vector<std::string>& assumed) {
  Heightmap& map = tile.map;
  if (map.is_in_other_projection) {
    throw InputError(
        "{} is in a projection that is not known here; `gdalwarp -t_srs EPSG:4326` converts it",
        tile.name);
  }
  const LatLon middle = within(area, {0.5, 0.5});
  const glm::dvec2 samples{map.heights_m.size - 1};
  Georeference place{.first = {middle.longitude, middle.latitude}};
  if (map.cell_is_known) {
    place.step *= glm::dvec2{map.cell_m / place.cell_m_at({0, 0})};
  } else {
    place.step = glm::dvec2{area.north_east.longitude - area.south_west.longitude + 1e-6,
                            area.south_west.latitude - area.north_east.latitude - 1e-6} /
                 samples;
    change_cell(map, place.cell_m_at({0, 0}));
  }
  place.first -= place.step * samples / 2.0;
  map.place = place;
  assumed.push_back(std::format("{} names no place, so it is {} the map, north up", tile.name,
                                map.cell_is_known ? "centred on" : "stretched over"));
}

struct Spot {
  const Heightmap* map = nullptr;
  glm::dvec2 sample{0};
  double outside = INFINITY;  // in samples
};

Spot find_spot(std::span<const NamedHeightmap> tiles, LatLon place) {
  Spot best{&tiles.front().map};
  for (const NamedHeightmap& tile : tiles) {
    const glm::dvec2 sample = tile.map.place.value_or(Georeference{}).sample_at(place);
    const double outside = distance(
        sample, glm::clamp(sample, glm::dvec2{0}, glm::dvec2{tile.map.heights_m.size - 1}));
    if (outside < best.outside) best = {&tile.map, sample, outside};
  }
  return best;
}

void check_cover(std::span<const NamedHeightmap> tiles, const GeoBox& area,
                 std::vector<std::string>& assumed) {
  constexpr int steps = 20;
  std::set<std::string> lacking;
  int missed = 0;
  for_each_cell(Int2{0}, Int2{steps - 1}, [&](Int2 at) {
    const LatLon place = within(area, (glm::dvec2{at} + 0.5) / double{steps});
    if (find_spot(tiles, place).outside <= 1) return;
    ++missed;
    lacking.insert(srtm_tile_at(place));
  });
  if (missed == 0) return;
  if (2 * missed < steps * steps) {
    assumed.push_back(std::format(
        "the heights at their edge for the {:.0f}% of the map that lies past it (SRTM's {} has it)",
        std::ceil(100 * ratio(missed, steps * steps)), comma_separated(lacking)));
    return;
  }
  const auto& [name, map] = tiles.front();
  const Georeference place = map.place.value_or(Georeference{});
  const GeoBox held{place.place_of({0, map.heights_m.size.y - 1}),
                    place.place_of({map.heights_m.size.x - 1, 0})};
  throw InputError("{} does not cover the map: it holds {}, and the map is at {}, in SRTM's {}",
                   name, describe(held), describe(area), comma_separated(lacking));
}

}  // namespace

GroundHeights heights_under(std::span<NamedHeightmap> tiles, const GeoBox& area,
                            std::vector<std::string>& assumed) {
  for (NamedHeightmap& tile : tiles) {
    if (!tile.map.place) lay_over(tile, area, assumed);
  }
  check_cover(tiles, area, assumed);
  const Vec2 cell_m = find_spot(tiles, within(area, {0.5, 0.5})).map->cell_m;
  const auto height_at = [tiles](LatLon place) {
    const Spot spot = find_spot(tiles, place);
    return cubic_at(spot.map->heights_m, spot.sample);
  };
  return {height_at, std::min(cell_m.x, cell_m.y)};
}

}  // namespace lowbeam
