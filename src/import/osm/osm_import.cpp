#include "import/osm_import.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "import/bounds.hpp"
#include "import/osm/areas.hpp"
#include "import/osm/customs.hpp"
#include "import/osm/projection.hpp"
#include "import/osm/strands.hpp"
#include "world/cells.hpp"
#include "world/file_parts.hpp"
#include "world/obstructions.hpp"
#include "world/reach.hpp"

namespace lowbeam {
namespace osm {
namespace {

constexpr float margin_m = 250;     // of land round the roads
constexpr float outlying_m = 1500;  // how far past the roads a building still widens the map
constexpr float flat_sea_level_m = -1.5f;
constexpr float built_cell_m = 20;

using Cells = std::set<std::pair<int, int>>;

std::vector<Vec2> project(const Map& map, const Projection& projection) {
  std::vector<Vec2> points;
  points.reserve(map.nodes.size());
  for (const Node& node : map.nodes) points.push_back(projection.point_of(node.place));
  return points;
}

// Calls `visit(node)` for those of the ways with such tags.
void for_each_node(const Map& map, const auto& is_wanted, const auto& visit) {
  for (const Way& way : map.ways) {
    if (!is_wanted(way.tags)) continue;
    for (const uint32_t node : way.nodes) {
      if (node != missing) visit(map.nodes[node]);
    }
  }
}

struct Extent {
  LatLon centre;
  Vec2 size_m;
};

// Only roads, and the buildings near them, decide it: not the file's bounds, nor a ferry's line.
Extent extent_of(const Map& map) {
  std::optional<Projection> rough;
  Bounds roads;
  for_each_node(
      map, [](const Tags& tags) { return road_kind_of(tags).has_value(); },
      [&](const Node& node) {
        if (!rough) rough.emplace(node.place);
        roads.take_in(at_height(rough->point_of(node.place), 0));
      });
  if (!rough) {
    throw InputError("no road for cars among its {} ways and {} nodes", map.ways.size(),
                     map.nodes.size());
  }
  Bounds all = roads;
  for_each_node(
      map, [](const Tags& tags) { return tags.has("building"); },
      [&](const Node& node) {
        const Vec3 point = at_height(rough->point_of(node.place), 0);
        if (distance(point, glm::clamp(point, roads.low, roads.high)) < outlying_m) {
          all.take_in(point);
        }
      });
  const Vec2 size_m = glm::ceil((on_map(all.half()) * 1.005f + margin_m) / 4.0f) * 8.0f;
  if (std::max(size_m.x, size_m.y) > max_size_m) {
    throw InputError(
        "its roads span {:.0f} by {:.0f} km, past the limit of {:.0f} km; export a "
        "smaller area",
        size_m.x / 1000, size_m.y / 1000, max_size_m / 1000);
  }
  return {rough->place_of(on_map(all.centre())), size_m};
}

void require_room_for(const Strands& strands) {
  float total_m = 0;
  for (const Strand& strand : strands) total_m += strand.length_m();
  if (total_m > max_road_m || strands.size() > 4 * max_roads) {
    throw InputError(
        "{:.0f} km of road in {} stretches is past the limit of {:.0f} km or {}; "
        "export a smaller area",
        total_m / 1000, strands.size(), max_road_m / 1000, 4 * max_roads);
  }
  if (strands.empty()) throw InputError("none of its roads has a length within the file");
}

// Traffic that keeps left goes round clockwise. Without roundabouts to tell, the place does.
bool drives_on_left(const Strands& strands, LatLon place, std::vector<std::string>& assumed) {
  float leftward = 0;  // about in radians
  for (const Strand& strand : strands) {
    for (size_t i = 2; i < strand.points.size() && strand.is_roundabout; ++i) {
      const Vec2 in = strand.points[i - 1] - strand.points[i - 2];
      const Vec2 out = strand.points[i] - strand.points[i - 1];
      leftward += dot(left_of(in), out) / (length(in) * length(out) + 1e-3f);
    }
  }
  const bool is_shown = std::abs(leftward) > 2;
  const bool left = is_shown ? leftward < 0 : drives_on_left_at(place);
  assumed.push_back(std::format("traffic keeps {}, by the map's {}", left ? "left" : "right",
                                is_shown ? "roundabouts" : "place on the globe"));
  return left;
}

// Mappers put signals on a junction's node, or on its stop lines.
std::vector<Vec2> find_signals(const Map& map, std::span<const Vec2> points,
                               const RoadGraph& roads) {
  constexpr float stop_line_m = 22;
  const auto needs_signals = [&](const Junction& junction) {
    const auto count = [&](const auto& is_counted) {
      return std::ranges::count_if(junction.arms, [&](const Arm& arm) {
        const RoadProfile& profile = roads.roads()[arm.road].profile;
        return !profile.is_narrow() && !roads.roads()[arm.road].is_roundabout() &&
               is_counted(profile.lanes(-arm.direction));
      });
    };
    return !junction.merge && count([](int) { return true; }) > 2 &&
           count([](int lanes_in) { return lanes_in > 0; }) > 1;
  };
  std::map<uint32_t, Vec2> found;
  for (size_t i = 0; i < points.size(); ++i) {
    if (!map.nodes[i].has_signals) continue;
    const Junction* nearest = nullptr;
    float least = INFINITY;
    roads.for_each_near(points[i], stop_line_m, [&](uint32_t sample, float squared) {
      const Junction* junction = roads.junction_at(sample);
      if (junction == nullptr || squared > least || !needs_signals(*junction)) return;
      least = squared;
      nearest = junction;
    });
    if (nearest != nullptr) found[nearest->samples[0]] = nearest->position;
  }
  std::vector<Vec2> signals;
  signals.reserve(found.size());
  for (const auto& [sample, position] : found) signals.push_back(position);
  return signals;
}

// Of the places on both sides of a link's first stretch, the share that has a building.
float share_built_up(const RoadGraph& roads, RoadPlace start, const Cells& built) {
  constexpr int strides = 8;
  size_t count = 0;
  for (int i = 0; i < strides; ++i) {
    const RoadSample sample = roads.at({start.road, start.at_m + 15 * static_cast<float>(i)});
    const float aside_m = roads.roads()[start.road].profile.half_width_m() + built_cell_m / 2;
    for (const float side : {1.0f, -1.0f}) {
      const Int2 cell = cell_of(sample.position + sample.left() * (side * aside_m), built_cell_m);
      count += built.count({cell.x, cell.y});
    }
  }
  return ratio(count, 2 * strides);
}

// On a long street in the open, between buildings, from which most of the town can be reached.
RoadPlace choose_spawn(const WorldFile& file, const RoadGraph& roads, const Reach& reach) {
  Vec2 middle{0};
  Cells built;
  const std::vector<BuildingSpec>& buildings = file.built->buildings;
  for (const BuildingSpec& building : buildings) {
    middle += building.outline[0][0] / static_cast<float>(buildings.size());
    for (const Vec2 corner : building.outline[0]) {
      built.emplace(cell_of(corner, built_cell_m).x, cell_of(corner, built_cell_m).y);
    }
  }
  const auto place_on = [](const Link& link) {
    return RoadPlace{link.road, std::round(mix(link.from.mouth_m, link.to.mouth_m, 0.3f))};
  };
  const auto drawback_m = [&](const Link& link) {
    const lowbeam::Way way{static_cast<uint32_t>(&link - roads.links().data()), 1};
    const RoadSpec& road = file.roads[link.road];
    const bool is_plain = road.passages.empty() && !road.closed && road.profile.pavement_m > 0;
    return 0.3f * distance(roads.at(place_on(link)).position, middle) +
           1200 * (1 - share_built_up(roads, place_on(link), built)) +
           8 * std::max(0.0f, 110 - (link.to.mouth_m - link.from.mouth_m)) +
           (road.profile.kind == RoadClass::Avenue ? 0.0f : 150) + (is_plain ? 0.0f : 2000) +
           (reach.is_on_circuit(way) ? 0.0f : 500) + (reach.is_in_town(way) ? 0.0f : 50'000);
  };
  RoadPlace spawn = place_on(*std::ranges::min_element(roads.links(), {}, drawback_m));
  spawn.at_m = std::floor(wrap(spawn.at_m, roads.roads()[spawn.road].length_m));
  return spawn;
}

void add_traffic(const Map& map, std::span<const Vec2> points, const RoadGraph& roads,
                 WorldFile& file) {
  constexpr float cars_per_lane_km = 4.5f;
  constexpr float queue_m = 20;  // at the ends of each lane
  const Reach reach(roads, find_obstructed_links(roads));
  float lanes_m = 0;
  for (uint32_t i = 0; i < roads.links().size(); ++i) {
    const Link& link = roads.links()[i];
    const RoadProfile& profile = roads.roads()[link.road].profile;
    if (profile.is_narrow() || !reach.is_in_town({i, 1})) continue;
    lanes_m += std::max(0.0f, link.to.mouth_m - link.from.mouth_m - queue_m) *
               static_cast<float>(profile.lanes(1) + profile.lanes(-1));
  }
  file.traffic.cars =
      std::min(static_cast<uint32_t>(lanes_m / 1000 * cars_per_lane_km), max_traffic_cars);
  file.traffic.people_per_km = 20;
  file.traffic.signals = find_signals(map, points, roads);
  file.spawn = choose_spawn(file, roads, reach);
}

// Roads may be wider here than on the ground, so a tree that is now on a pavement is left out.
void add_trees(const Map& map, std::span<const Vec2> points, const RoadGraph& roads,
               WorldFile& file) {
  constexpr float verge_m = 4;
  for (size_t i = 0; i < points.size() && file.woods.planted.size() < max_planted_trees; ++i) {
    if (map.nodes[i].is_tree && all(lessThan(glm::abs(points[i]), file.size_m / 2.0f)) &&
        roads.asphalt_distance(at_height(points[i], 0), verge_m) == verge_m) {
      file.woods.planted.push_back(to_centimetres(points[i]));
    }
  }
}

// Past the map too, so that its hills have their real surroundings.
HeightGrid sample_heights(const HeightsUnder& heights, const Projection& projection, Vec2 size_m) {
  constexpr float surroundings_m = 3000;
  constexpr float most_cells = 1024;
  const Vec2 built_m = size_m / 2.0f - margin_m;
  const GroundHeights ground = heights(
      {projection.place_of({-built_m.x, built_m.y}), projection.place_of({built_m.x, -built_m.y})});
  const Vec2 span_m = size_m + 2 * surroundings_m;
  const float cell_m =
      std::ceil(std::max(ground.cell_m / 2, std::max(span_m.x, span_m.y) / most_cells));
  const Int2 cells{glm::ceil(span_m / cell_m)};
  const GridFrame frame{cells + 1, Vec2{cells} * (-cell_m / 2), Vec2{cell_m}};
  std::vector<float> rows_m;
  for_each_cell(Int2{0}, cells, [&](Int2 node) {
    rows_m.push_back(ground.at(projection.place_of(frame.corner_m + Vec2{node} * cell_m)));
  });
  return HeightGrid::from_metres(frame, rows_m);
}

OsmImport make_world(const Map& map, const OsmOptions& options, const Progress& progress) {
  const auto [centre, size_m] = extent_of(map);
  const Projection projection(centre);
  const std::vector<Vec2> points = project(map, projection);
  OsmImport result{
      {.name = options.name, .credit = "© OpenStreetMap contributors, ODbL", .size_m = size_m}};
  WorldFile& file = result.file;
  file.sky.latitude_deg = static_cast<float>(std::round(centre.latitude * 100) / 100);
  if (options.heights) file.land.heights = sample_heights(options.heights, projection, size_m);

  progress("Laying the roads", 0.4f);
  Notes skipped;
  Notes assumed;
  Strands strands = cut_into_strands(map, points, skipped);
  require_room_for(strands);
  join_at_plain_knots(strands);
  file.traffic.drives_on_left = drives_on_left(strands, centre, result.assumed);
  merge_close_junctions(strands, skipped);
  require_room_for(strands);
  join_at_plain_knots(strands);
  close_one_way_ends(strands, assumed);
  carry_profiles_round_corners(strands);
  join_at_plain_knots(strands);
  file.roads = lay_out(std::move(strands));

  progress("Placing buildings, woods and water", 0.8f);
  const std::vector<Area> areas = find_areas(map, points, skipped);
  file.built.edit().style = vernacular_at(centre);
  add_buildings(areas, file, skipped);
  add_woods(areas, file, skipped);
  add_water(map, points, areas, file, skipped);
  if (!file.water.sea.empty()) file.water.level_m = options.heights ? 0 : flat_sea_level_m;
  const RoadGraph roads(file.roads, file.traffic.drives_on_left);
  add_trees(map, points, roads, file);
  add_traffic(map, points, roads, file);

  result.skipped = skipped.lines();
  std::ranges::move(assumed.lines(), std::back_inserter(result.assumed));
  return result;
}

}  // namespace
}  // namespace osm

OsmImport import_osm(std::string_view bytes, const OsmOptions& options) {
  const Progress progress = options.progress ? options.progress : [](std::string_view, float) {};
  progress("Reading the map", 0);
  return osm::make_world(osm::read_map(bytes), options, progress);
}

}  // namespace lowbeam
