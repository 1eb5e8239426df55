#include "import/map_import.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "import/map_chains.hpp"
#include "import/map_main_roads.hpp"
#include "import/map_shapes.hpp"
#include "import/map_side_streets.hpp"
#include "world/station.hpp"

namespace lowbeam {
namespace {

constexpr float smallest_m = 400;
constexpr float largest_m = 16'384;
constexpr std::string_view spawn_name = "lantern street";
constexpr std::array<std::string_view, district_style_names.size()> district_names{
    "The Exchange", "Lantern Quarter", "Saltgate", "The Terraces", "Foundry Fields", "The Docks"};
constexpr std::array<std::pair<Ink, Landmark>, 5> landmarks{
    {{Ink::Downtown, Landmark::Spire},
     {Ink::Neon, Landmark::Mast},
     {Ink::Downtown, Landmark::Gate},
     {Ink::OldTown, Landmark::ClockTower},
     {Ink::Industrial, Landmark::Chimneys}}};

// A night in the rain, which the world file's owner may change.
constexpr std::string_view setting = R"(  "sky": {"time": "23:00", "rain": 0.7, "latitude_deg": 35},
)";

Mask mask_of(const Painting& painting, Ink ink) {
  return painting.areas.transformed(
      [&](Int2 cell) -> uint8_t { return painting.areas[cell] == ink; });
}

std::string text_of(std::span<const Vec2> points, std::span<const float> rises_m = {}) {
  std::string text;
  for (size_t i = 0; i < points.size(); ++i) {
    text += std::format("{}[{},{}", i == 0 ? "" : ",", points[i].x + 0.0f, points[i].y + 0.0f);
    text += rises_m.empty() || rises_m[i] == 0 ? "]" : std::format(",{}]", rises_m[i]);
  }
  return "[" + text + "]";
}

std::string list_of(const std::vector<std::string>& items, std::string_view indent) {
  std::string text;
  for (const std::string& item : items) {
    text += std::format("{}\n{}  {}", text.empty() ? "" : ",", indent, item);
  }
  return items.empty() ? "[]" : std::format("[{}\n{}]", text, indent);
}

std::string outline_text(const Painting& painting, const Mask& mask, float tolerance_m,
                         std::string_view indent) {
  std::vector<std::string> rings;
  const Vec2 border_m = painting.size_m() / 2.0f;
  for (const std::vector<Vec2>& ring : outlines_of(mask)) {
    Line line;
    std::vector<int> borders;
    for (const Vec2 in_cells : ring) {
      const Vec2 point = painting.to_map(in_cells);
      line.push_back(at_height(point, 0));
      borders.push_back((std::abs(point.x) == border_m.x ? 1 : 0) +
                        (std::abs(point.y) == border_m.y ? 2 : 0));
    }
    // What lies along the border must stay exactly on it, to carry on beyond.
    std::vector<bool> kept(ring.size(), true);
    for (size_t i = 1; i + 1 < ring.size(); ++i) {
      kept[i] = borders[i] > std::min(borders[i - 1], borders[i + 1]);
    }
    mark_needed(line, tolerance_m, kept);
    std::vector<Vec2> points;
    for (size_t i = 0; i + 1 < ring.size(); ++i) {
      if (kept[i]) points.push_back(on_map(line[i]));
    }
    if (points.size() >= 3) rings.push_back(text_of(points));
  }
  return list_of(rings, indent);
}

// Each reaches a little past its paint, so that simplified outlines leave no gaps.
std::vector<std::string> districts_text(const Painting& painting) {
  constexpr float overlap_cells = 3.5f;
  std::vector<std::string> districts;
  for (size_t style = 0; style < district_names.size(); ++style) {
    const auto ink = static_cast<Ink>(style);
    if (std::ranges::find(painting.areas.cells, ink) == painting.areas.cells.end()) continue;
    const Grid<float> away = distances_to(mask_of(painting, ink));
    const Mask grown = away.transformed([&](Int2 cell) -> uint8_t {
      // One listed later shows only where this one stops.
      const bool later = is_district(painting.areas[cell]) && painting.areas[cell] > ink;
      return away[cell] < (later ? 0.5f : overlap_cells);
    });
    districts.push_back(std::format(R"({{"name": "{}", "style": "{}", "outline": {}}})",
                                    district_names[style], district_style_names[style],
                                    outline_text(painting, grown, 5, "      ")));
  }
  return districts;
}

// Each stands as deep in its district as it can, and away from the others.
std::vector<LandmarkSpec> place_landmarks(const Painting& painting) {
  std::vector<LandmarkSpec> placed;
  for (const std::pair<Ink, Landmark>& landmark : landmarks) {
    const Ink ink = landmark.first;
    const Grid<float> depth = distances_to(painting.areas.transformed([&](Int2 cell) -> uint8_t {
      return painting.areas[cell] != ink || !painting.areas.holds(cell - 1) ||
             !painting.areas.holds(cell + 1);
    }));
    float best_m = 80;
    std::optional<Vec2> best;
    depth.for_each([&](Int2 cell) {
      float room_m = depth[cell] * painting_cell_m;
      if (room_m <= best_m) return;
      for (const LandmarkSpec& other : placed) {
        room_m = std::min(room_m, distance(other.near, painting.middle_of(cell)) / 3);
      }
      if (room_m <= best_m) return;
      best_m = room_m;
      best = painting.middle_of(cell);
    });
    if (best) placed.push_back({landmark.second, *best});
  }
  return placed;
}

// For how many steps from a place a road runs straight, with neon on both sides.
float neon_ahead(const RoadGraph& graph, const Painting& painting, RoadPlace place, float way) {
  constexpr float step_m = 20;
  const Vec2 forward = graph.at(place).forward;
  float steps = 0;
  for (int step = 0; step < 20; ++step) {
    const RoadSample ahead =
        graph.at({place.road, place.at_m + way * step_m * static_cast<float>(step)});
    if (ahead.along_m == 0 || ahead.along_m == graph.roads()[place.road].length_m) break;
    const auto is_neon = [&](float side_m) {
      return painting.area_at(ahead.position + ahead.left() * side_m) == Ink::Neon;
    };
    steps +=
        (is_neon(50) && is_neon(-50) ? 1 : 0.01f) * ramp(0.95f, 1, dot(ahead.forward, forward));
  }
  return steps;
}

// Names the street with the longest view through neon toward the first landmark, turns it to run
// that way, and returns where on it to start.
float choose_spawn(std::vector<RoadSpec>& roads, const Painting& painting, Vec2 sight) {
  const RoadGraph graph(roads);
  // So that a short drive from there can pass through every district.
  Grid<float> remoteness_m(painting.areas.size);
  for (size_t style = 0; style < district_names.size(); ++style) {
    const Grid<float> away = distances_to(mask_of(painting, static_cast<Ink>(style)));
    away.for_each(
        [&](Int2 cell) { remoteness_m[cell] += std::min(away[cell] * painting_cell_m, 3000.0f); });
  }
  float best = -1;
  RoadPlace spawn;
  int spawn_direction = 1;
  for (const Link& link : graph.links()) {
    const float middle_m = (link.from.at_m + link.to.at_m) / 2;
    const RoadSample start = graph.at({link.road, middle_m});
    const Road& road = graph.roads()[link.road];
    if (road.profile.pavement_m == 0 || start.level != Level::Ground) continue;
    const int direction = dot(sight - start.position, start.forward) > 0 ? 1 : -1;
    const auto way = static_cast<float>(direction);
    float score = neon_ahead(graph, painting, {link.road, middle_m}, way);
    score *= (road.profile.kind == RoadClass::Street ? 1 : 0.3f) *
             (1 + ramp(0.97f, 1, way * dot(normalize(sight - start.position), start.forward))) /
             (1000 + remoteness_m.nearest(painting.cell_at(start.position)));
    if (score <= best) continue;
    best = score;
    spawn = {link.road, direction > 0 ? link.from.mouth_m + 10 : link.to.mouth_m - 10};
    spawn_direction = direction;
  }
  RoadSpec& road = roads[spawn.road];
  road.name = spawn_name;
  const float length_m = graph.roads()[spawn.road].length_m;
  if (spawn_direction > 0) return std::floor(wrap(spawn.at_m, length_m));
  std::reverse(road.points.begin() + (road.closed ? 1 : 0), road.points.end());
  std::reverse(road.rises_m.begin() + (road.closed ? 1 : 0), road.rises_m.end());
  return std::floor(wrap(-spawn.at_m, length_m));
}

// On the long blocks of avenues, well apart. Names the roads that they stand on.
std::vector<std::string> stations_text(std::vector<RoadSpec>& roads, const Painting& painting) {
  constexpr float apart_m = 950;
  constexpr size_t most = 12;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> brands{
      {{"NORTH STAR", "#f08a14"}, {"VOLTA", "#18b8e0"}, {"PINEFALL", "#e8321e"}}};
  const RoadGraph graph(roads);
  std::vector<Vec2> placed;
  std::vector<std::string> stations;
  for (const Link& link : graph.links()) {
    if (roads[link.road].profile.kind != RoadClass::Avenue || placed.size() == most) continue;
    const float at_m =
        std::floor(graph.at({link.road, (link.from.at_m + link.to.at_m) / 2}).along_m);
    const Rectangle area = plan_station({.place = {link.road, at_m}}, graph, {}).cleared[0];
    bool fits = std::ranges::none_of(
        placed, [&](Vec2 other) { return distance(other, area.centre) < apart_m; });
    graph.for_each_near(area.centre, length(area.half_m) + 12, [&](uint32_t i, float) {
      const RoadSample& sample = graph.samples()[i];
      fits = fits && (sample.road == link.road
                          ? sample.level == Level::Ground && std::abs(sample.curvature) < 0.003f
                          : area.edge_distance(sample.position) > 12);
    });
    for (const Int2 way : four_ways) {
      fits = fits && is_district(painting.area_at(area.centre + Vec2{way} * 45.0f));
    }
    if (!fits) continue;
    std::string& road = roads[link.road].name;
    if (road.empty()) road = std::format("avenue {}", placed.size() + 1);
    const auto& [brand, colour] = brands[placed.size() % brands.size()];
    stations.push_back(std::format(
        R"({{"kind": "station", "name": "{}", "road": "{}", "at_m": {}, "colour": "{}"}})", brand,
        road, at_m, colour));
    placed.push_back(area.centre);
  }
  return stations;
}

std::string road_text(const RoadSpec& road) {
  return std::format(R"({{{}"class": "{}", {}"points": {}}})",
                     road.name.empty() ? "" : std::format(R"("name": "{}", )", road.name),
                     road_class_names[static_cast<size_t>(road.profile.kind)],
                     road.closed ? R"("closed": true, )" : "", text_of(road.points, road.rises_m));
}

std::string pixel_text(Vec2 point, const Painting& painting, float pixel_m) {
  const Int2 pixel{(point + painting.size_m() / 2.0f) / pixel_m};
  return std::format("pixel ({}, {})", pixel.x, pixel.y);
}

// Runs of painted road that the network lacks.
std::vector<std::string> find_skipped(const Rings& painted, const Network& network,
                                      const Painting& painting, float pixel_m) {
  constexpr size_t least_steps = 8;
  std::vector<std::string> skipped;
  for (const std::vector<Vec2>& stroke : painted) {
    const std::vector<Vec2> points = evenly_spaced(stroke, network_step_m);
    size_t missing = 0;
    for (size_t i = 0; i <= points.size(); ++i) {
      bool found = i == points.size();
      if (!found) network.for_each_near(points[i], 26, [&](uint32_t, float) { found = true; });
      if (found && missing >= least_steps) {
        skipped.push_back(
            std::format("{:.0f} m of road at {}: it leads nowhere, or has no room beside another",
                        static_cast<float>(missing) * network_step_m,
                        pixel_text(points[i - 1 - missing / 2], painting, pixel_m)));
      }
      missing = found ? 0 : missing + 1;
    }
  }
  return skipped;
}

std::string world_text(std::string_view name, const Painting& painting,
                       std::vector<RoadSpec> roads) {
  constexpr float cars_per_km = 10;
  const std::vector<LandmarkSpec> placed = place_landmarks(painting);
  const float spawn_m = choose_spawn(roads, painting, placed.empty() ? Vec2{1} : placed[0].near);
  const std::vector<std::string> stations = stations_text(roads, painting);
  std::vector<std::string> landmark_lines;
  landmark_lines.reserve(placed.size());
  for (const auto& [kind, near] : placed) {
    landmark_lines.push_back(std::format(R"({{"kind": "{}", "near": [{}, {}]}})",
                                         landmark_names[static_cast<size_t>(kind) - 1], near.x,
                                         near.y));
  }
  std::vector<std::string> road_lines;
  float road_m = 0;
  for (const RoadSpec& road : roads) {
    road_lines.push_back(road_text(road));
    for (size_t i = 1; i < road.points.size(); ++i) {
      road_m += distance(road.points[i - 1], road.points[i]);
    }
  }
  return std::format(
      R"({{
  "version": {},
  "name": {},
  "size_m": [{}, {}],
  "spawn": {{"road": "{}", "at_m": {}}},
  "traffic": {{"side": "right", "cars": {:.0f}, "people_per_km": 60}},
{}  "sites": {},
  "city": {{
    "landmarks": {},
    "water": {},
    "parks": {},
    "districts": {}
  }},
  "roads": {}
}}
)",
      world_format_version,
      nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore),
      painting.size_m().x, painting.size_m().y, spawn_name, spawn_m,
      std::min(road_m / 1000 * cars_per_km, float{max_traffic_cars}), setting,
      list_of(stations, "  "), list_of(landmark_lines, "    "),
      outline_text(painting, mask_of(painting, Ink::Water), 3.6f, "    "),
      outline_text(painting, mask_of(painting, Ink::Park), 3.6f, "    "),
      list_of(districts_text(painting), "    "), list_of(road_lines, "  "));
}

}  // namespace

MapImport import_map(const Bitmap& bitmap, std::string_view name, std::optional<float> pixel_m) {
  constexpr int fewest_px = 64;
  const float scale_m =
      pixel_m.value_or(ratio(default_map_m, std::max(bitmap.size.x, bitmap.size.y)));
  const Vec2 size_m = Vec2{bitmap.size} * scale_m;
  if (std::min(bitmap.size.x, bitmap.size.y) < fewest_px) {
    throw InputError("{}x{} is smaller than the limit of {} pixels a side", bitmap.size.x,
                     bitmap.size.y, fewest_px);
  }
  if (std::min(size_m.x, size_m.y) < smallest_m || std::max(size_m.x, size_m.y) > largest_m) {
    throw InputError(
        "the map would be {:.0f} by {:.0f} m, but each side must be {} to {} m; set --cell-m",
        size_m.x, size_m.y, smallest_m, largest_m);
  }
  const Painting painting = read_painting(bitmap, scale_m);
  Network network(painting.size_m());
  const Rings painted = lay_painted_roads(network, painting);
  lay_side_streets(network, painting);
  const std::vector<Vec2> cut_off = network.keep_largest_part();
  arch_bridges(network, painting);
  std::vector<RoadSpec> roads = roads_of(network);
  if (roads.empty()) {
    throw InputError("no district has room for a block of streets; paint a larger one");
  }
  for (RoadSpec& road : roads) {
    if (!road.closed) continue;
    road.points.pop_back();
    road.rises_m.pop_back();
  }
  std::vector<std::string> skipped = find_skipped(painted, network, painting, scale_m);
  for (const Vec2 point : cut_off) {
    skipped.push_back(std::format("the streets at {}: no road joins them to the rest",
                                  pixel_text(point, painting, scale_m)));
  }
  return {world_text(name, painting, std::move(roads)), scale_m, std::move(skipped)};
}

}  // namespace lowbeam
