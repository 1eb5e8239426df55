#include "import/heights/landscape.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/error.hpp"
#include "import/heights/countryside.hpp"
#include "import/heights/loop_road.hpp"
#include "import/heights/rivers.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

// A file shows the sea as one level, with no bed.
constexpr float sea_surface_m = 0.4f;

void choose_water(const Heightmap& map, Tract& tract, std::vector<std::string>& assumed) {
  const Grid<float>& heights_m = tract.heights_m;
  const auto level_under = [&](float share) {
    return quantile(heights_m.size, share, [&](Int2 at) { return heights_m[at]; });
  };
  const float lowest_m = level_under(0);
  if (level_under(0.98f) - lowest_m < 8) return;
  if (map.is_above_sea && level_under(0.005f) < sea_surface_m / 2 && level_under(0.98f) > 8) {
    tract.water_m = sea_surface_m;
    assumed.emplace_back("sea, wherever the land is at or below 0 m (--water)");
  } else if (!map.place) {
    tract.water_m = std::max(level_under(0.04f), lowest_m + map.step_m) + sea_surface_m;
    assumed.push_back(
        std::format("water up to {:.1f} m, in the lowest valleys (--water)", tract.water_m));
  }
}

// Gives a sea that has no bed one that shelves away from the shore.
void dig_sea(Tract& tract, float step_m) {
  constexpr float deepest_m = 14;
  constexpr float shelf = 0.06f;
  Grid<float>& heights_m = tract.heights_m;
  const float shallows = quantile(heights_m.size, 0.995f, [&](Int2 at) {
    const float depth_m = tract.water_m - heights_m[at];
    return depth_m > 0 && depth_m < step_m + 2 * sea_surface_m &&
                   std::abs(heights_m[at] - heights_m.nearest(at + 1)) < 1e-3f
               ? 1.0f
               : 0.0f;
  });
  if (shallows == 0) return;
  const Grid<float> to_shore = distances_to(
      heights_m.transformed([&](Int2 at) -> uint8_t { return heights_m[at] >= tract.water_m; }));
  const float cell_m = std::min(tract.cell_m.x, tract.cell_m.y);
  heights_m.for_each([&](Int2 at) {
    if (to_shore[at] == 0) return;
    const float depth_m = std::min(shelf * cell_m * to_shore[at], deepest_m);
    heights_m[at] = std::min(heights_m[at], tract.water_m - depth_m);
  });
}

Vec2 middle_to_keep(const Heightmap& map, const Tract& tract, std::optional<LatLon> centre) {
  if (!centre) return find_loop_sites(tract).front().centre;
  if (!map.place)
    throw InputError("--centre needs a heightmap that knows its place, and it does not");
  const Vec2 sample{map.place->sample_at(*centre)};
  if (!tract.heights_m.holds(Int2{glm::round(sample)})) {
    const LatLon middle = map.place->place_of(glm::dvec2{tract.heights_m.size - 1} / 2.0);
    throw InputError("--centre lies outside it; its own middle is at {:.3f},{:.3f}",
                     middle.latitude, middle.longitude);
  }
  return sample * tract.cell_m;
}

// Cuts it to the largest world, and thins it to the largest grid. Returns the middle of what is
// left, in the file's samples.
Vec2 fit_world(const Heightmap& map, const LandscapeOptions& options, Tract& tract,
               std::vector<std::string>& skipped) {
  const Int2 whole = tract.heights_m.size - 1;
  const Int2 kept = glm::min(whole, Int2{max_landscape_m / tract.cell_m});
  Int2 first{0};
  if (kept != whole || options.centre) {
    const Int2 middle{middle_to_keep(map, tract, options.centre) / tract.cell_m};
    first = glm::clamp(middle - kept / 2, Int2{0}, whole - kept);
  }
  const Vec2 middle = Vec2{first} + Vec2{kept} / 2.0f;
  if (kept != whole) {
    const Vec2 km = tract.size_m() / 1000.0f;
    std::string where = std::format("column {:.0f}, row {:.0f} (", middle.x, middle.y);
    if (map.place) {
      const LatLon place = map.place->place_of(middle);
      where = std::format("{:.3f},{:.3f} (--centre moves it; ", place.latitude, place.longitude);
    }
    skipped.push_back(std::format(
        "of its {:.1f} by {:.1f} km, what lies over {} km east, west, north or south of {}--cell-m "
        "{:.3g} shrinks the whole to fit)",
        km.x, km.y, max_landscape_m / 2000, where,
        0.99f * max_landscape_m / static_cast<float>(std::max(whole.x, whole.y))));
  }
  const Int2 cells = glm::min(kept, max_landscape_nodes - 1);
  if (cells != kept) {
    skipped.push_back(std::format("detail finer than a grid of {}x{}, the largest that it keeps",
                                  cells.x + 1, cells.y + 1));
  }
  if (cells != whole) {
    const Vec2 step = Vec2{kept} / Vec2{cells};
    tract.heights_m = resampled(tract.heights_m, cells + 1, first, step);
    tract.cell_m *= step;
  }
  return middle;
}

// Where the file's levels are fine and all fit, they are the grid's own, and none is lost.
HeightGrid grid_of(const Tract& tract, float file_step_m) {
  const Vec2 range_m = range_of(tract.heights_m);
  const float levels = (range_m.y - range_m.x) / file_step_m;
  const bool keeps_levels = levels > 16'000 && levels < UINT16_MAX + 0.5f;
  const float step_m =
      keeps_levels ? file_step_m : std::max((range_m.y - range_m.x) / UINT16_MAX, 1.0f / 256);
  std::vector<uint16_t> rows(tract.heights_m.cells.size());
  std::ranges::transform(tract.heights_m.cells, rows.begin(), [&](float height_m) {
    return static_cast<uint16_t>(
        std::min((height_m - range_m.x) / step_m + 0.5f, float{UINT16_MAX}));
  });
  return {{tract.heights_m.size, tract.size_m() / -2.0f, tract.cell_m,
           range_m.x + flat_level * step_m, step_m},
          rows};
}

// From the tract's places to the world's. To the centimetre, so that the file stays short.
void centre_on_origin(WorldFile& file) {
  const auto move = [&](Vec2& point) {
    point = glm::clamp(glm::round((point - file.size_m / 2.0f) * 100.0f) / 100.0f,
                       file.size_m / -2.0f, file.size_m / 2.0f);
  };
  for (RoadSpec& road : file.roads) std::ranges::for_each(road.points, move);
  for (RiverSpec& river : file.water.rivers) std::ranges::for_each(river.points, move);
  for (VillageSpec& village : file.built.edit().villages) move(village.at);
  for (WoodsPatch& patch : file.woods.patches) {
    for (std::vector<Vec2>& ring : patch.outline) std::ranges::for_each(ring, move);
  }
}

void add_land(const Tract& tract, float file_step_m, WorldFile& file) {
  file.size_m = tract.size_m();
  file.land.heights = grid_of(tract, file_step_m);
  // Samples this far apart leave the ground as smooth as a dune.
  if (tract.cell_m.x > 20) file.land.bumps = {{70, 1.3f}, {17, 0.3f}};
  if (tract.water_m > range_of(tract.heights_m).x) file.water.level_m = tract.water_m;
  file.water.rivers = tract.rivers;
}

void add_roads(const Tract& tract, const PlannedRoads& roads, WorldFile& file) {
  constexpr float cars_per_km = 1.5f;
  file.roads.push_back({.name = "loop", .closed = true, .points = roads.loop});
  if (!roads.across.empty()) file.roads.push_back({.name = "pass", .points = roads.across});
  file.traffic.cars = static_cast<uint32_t>(cars_per_km * loop_length_m(roads.loop) / 1000);
  const Settlements settlements = settle_beside(tract, roads);
  file.built.edit().villages = settlements.villages;
  if (settlements.station) file.sites.push_back(*settlements.station);
  file.spawn.at_m = settlements.start_m;
}

// A clear afternoon in midsummer, when the sun is up at any latitude.
void add_climate(float latitude_deg, WorldFile& file) {
  constexpr int32_t midsummer = 9668;
  file.fog.gloom = 0.05f;
  file.sky = {.hour = 16,
              .day = midsummer + (latitude_deg < 0 ? 183 : 0),
              .latitude_deg = std::round(latitude_deg)};
  Vernacular& style = file.built.edit().style;
  if (std::abs(latitude_deg) >= 45) style = Vernacular::Alpine;
  if (std::abs(latitude_deg) >= 51) style = Vernacular::Northern;
}

void check_size(const Tract& tract) {
  const Vec2 size_m = tract.size_m();
  if (std::min(size_m.x, size_m.y) >= min_landscape_m) return;
  throw InputError(
      "it is {:.0f} by {:.0f} m, and a road needs {} m each way; give a larger --cell-m", size_m.x,
      size_m.y, min_landscape_m);
}

}  // namespace

MadeLandscape make_landscape(Heightmap map, const LandscapeOptions& options) {
  MadeLandscape made{{.name = options.name}, map.all_assumed(), std::move(map.skipped)};
  Tract tract{std::move(map.heights_m), map.cell_m};
  check_size(tract);
  options.progress("Finding the water", 0);
  if (options.water_m) {
    tract.water_m = *options.water_m;
  } else {
    choose_water(map, tract, made.assumed);
  }
  const Vec2 middle = fit_world(map, options, tract, made.skipped);
  dig_sea(tract, map.step_m);
  if (options.water_m != -INFINITY) tract.rivers = find_rivers(tract);

  options.progress("Finding a road", 0.3f);
  const PlannedRoads roads = plan_roads(tract, find_loop_sites(tract));

  options.progress("Planting woods", 0.8f);
  add_land(tract, map.step_m, made.file);
  add_roads(tract, roads, made.file);
  made.file.woods = plant_woods(tract, roads.loop);
  add_climate(
      map.place ? static_cast<float>(map.place->place_of(middle).latitude) : SkySpec{}.latitude_deg,
      made.file);
  centre_on_origin(made.file);
  return made;
}

}  // namespace lowbeam
