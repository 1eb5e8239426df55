#include "world/survey.hpp"

#include "core/error.hpp"
#include "core/random.hpp"
#include "world/city/edifice.hpp"
#include "world/ways.hpp"
#include "world/woods.hpp"

namespace lowbeam {
namespace {

void check_tree(const World& world, const Scattered& tree) {
  const Vec2 spot = on_map(tree.position);
  const GroundPoint ground = world.ground.at(spot);
  const bool on_forecourt = ground.concrete_edge_m < (world.has_land() ? 0 : trunk_radius_m(tree));
  if (!on_forecourt &&
      ground.asphalt_edge_m >= world.file.road_style.shoulder_m() + trunk_radius_m(tree)) {
    return;
  }
  const auto& planted = world.file.woods.planted;
  const auto entry = std::ranges::find(planted, spot);
  throw InputError("{}: the tree at ({:.1f}, {:.1f}) stands on {}",
                   entry == planted.end()
                       ? "woods.road_clearance_m"
                       : std::format("woods.planted[{}]", entry - planted.begin()),
                   spot.x, spot.y, on_forecourt ? "a forecourt or pavement" : "a road");
}

void check_site(const World& world, size_t index) {
  const Site& site = world.sites[index];
  for (const Part& part : site.parts) {
    if (!part.solid) continue;
    const Rectangle footprint{on_map(part.pose.position), on_map(part.pose.forward()),
                              on_map(part.half_m)};
    world.roads().for_each_near(
        footprint.centre, length(footprint.half_m) + world.roads().widest_m(),
        [&](uint32_t sample, float) {
          const RoadSample& there = world.roads().samples()[sample];
          if (there.level == Level::Tunnel || footprint.edge_distance(there.position) >
                                                  world.roads().profile_at(sample).half_width_m()) {
            return;
          }
          throw InputError(R"(sites[{}]: "{}" blocks the road "{}" at {:.0f} m)", index, site.name,
                           world.file.roads[there.road].name, there.along_m);
        });
  }
}

std::vector<bool> reached_from(uint32_t start, const std::vector<std::vector<uint32_t>>& next) {
  std::vector<bool> reached(next.size());
  std::vector<uint32_t> waiting{start};
  reached[start] = true;
  while (!waiting.empty()) {
    const uint32_t way = waiting.back();
    waiting.pop_back();
    for (const uint32_t other : next[way]) {
      if (!reached[other]) waiting.push_back(other);
      reached[other] = true;
    }
  }
  return reached;
}

float connected_share(const RoadGraph& roads, RoadPlace spawn) {
  std::vector<std::vector<uint32_t>> after(2 * roads.links().size());
  std::vector<std::vector<uint32_t>> before(after.size());
  for (uint32_t i = 0; i < after.size(); ++i) {
    for_each_way_after(roads, Way::from_index(i), [&](Way next) {
      after[i].push_back(next.index());
      before[next.index()].push_back(i);
    });
  }
  const uint32_t start = Way{roads.at(spawn).link}.index();
  const std::vector<bool> there = reached_from(start, after);
  const std::vector<bool> back = reached_from(start, before);
  float all_m = 0;
  float connected_m = 0;
  for (uint32_t i = 0; i < after.size(); ++i) {
    const Way way = Way::from_index(i);
    const float lanes_m = std::abs(end_of(roads, way).at_m - start_of(roads, way).at_m) *
                          static_cast<float>(profile_of(roads, way).lanes(way.direction));
    all_m += lanes_m;
    if (there[i] && back[i]) connected_m += lanes_m;
  }
  return connected_m / all_m;
}

void survey_roads(const RoadGraph& roads, Survey& survey) {
  for (uint32_t i = 0; i < roads.samples().size(); ++i) {
    const RoadSample& sample = roads.samples()[i];
    const float spacing_m = roads.roads()[sample.road].spacing_m;
    survey.steepest_grade = std::max(survey.steepest_grade, std::abs(sample.grade));
    if (sample.level == Level::Deck) survey.deck_m += spacing_m;
    if (sample.level == Level::Tunnel) survey.tunnel_m += spacing_m;
    if (sample.junction != no_junction || !roads.profile_at(i).is_urban()) continue;
    roads.for_each_near(
        sample.position, roads.profile_at(i).half_width_m(), [&](uint32_t k, float) {
          const RoadSample& other = roads.samples()[k];
          if (other.road == sample.road || other.junction != no_junction) return;
          const float headroom_m =
              std::max(0.0f, std::abs(other.height_m - sample.height_m) - deck_depth_m);
          survey.least_headroom_m =
              std::min(survey.least_headroom_m.value_or(INFINITY), headroom_m);
        });
  }
  for (const Link& link : roads.links()) {
    if (roads.roads()[link.road].closed) continue;
    for (const Link::End& end : {link.from, link.to}) {
      survey.dead_ends += end.junction == no_junction ? 1 : 0;
    }
  }
}

void survey_woods(const World& world, Survey& survey) {
  constexpr float most_tiles = 10'000;
  const Rectangle bounds{.half_m = world.file.size_m / 2.0f};
  const auto is_inside = [&](const Scattered& thing) {
    return bounds.edge_distance(on_map(thing.position)) <= 0;
  };
  const float tiles = world.file.size_m.x * world.file.size_m.y / square(tile_m);
  const int one_in = tiles > most_tiles ? static_cast<int>(4 * tiles / most_tiles) : 1;
  survey.woods_are_estimated = one_in > 1;
  for_each_cell(cell_of(-bounds.half_m, tile_m), cell_of(bounds.half_m, tile_m), [&](Int2 tile) {
    if (hash_cell(0, tile) % one_in != 0) return;
    const std::vector<Scattered> trees = scatter_trees(world, tile);
    for (const Scattered& tree : trees) check_tree(world, tree);
    survey.trees += one_in * static_cast<int>(std::ranges::count_if(trees, is_inside));
    survey.boulders +=
        one_in * static_cast<int>(std::ranges::count_if(scatter_boulders(world, tile), is_inside));
  });
  for (const Vec2 spot : world.file.woods.planted) {
    for (const Scattered& tree : scatter_trees(world, cell_of(spot, tile_m)))
      check_tree(world, tree);
  }
}

}  // namespace

Survey survey_world(const World& world) {
  Survey survey{.buildings = static_cast<int>(world.city.buildings().size())};
  survey_woods(world, survey);
  for (size_t i = 0; i < world.sites.size(); ++i) {
    check_site(world, i);
    survey.buildings += world.sites[i].buildings;
  }
  for (const Built::Entry& entry : world.built->entries()) {
    survey.buildings += settle(world, entry) ? 1 : 0;
  }
  survey_roads(world.roads(), survey);
  survey.connected_share = connected_share(world.roads(), world.file.spawn);
  return survey;
}

}  // namespace lowbeam
