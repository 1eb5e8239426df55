#include "world/survey.hpp"

#include "core/error.hpp"
#include "world/woods.hpp"

namespace lowbeam {
namespace {

void check_tree(const World& world, const Scattered& tree) {
  const Vec2 spot = on_map(tree.position);
  const GroundPoint ground = world.ground.at(spot);
  const bool on_forecourt = ground.concrete_edge_m < trunk_radius_m(tree);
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
    const float half_width_m = world.file.road_style.asphalt_width_m / 2;
    world.roads().for_each_near(
        footprint.centre, length(footprint.half_m) + half_width_m, [&](uint32_t sample, float) {
          const RoadSample& there = world.roads().samples()[sample];
          if (footprint.edge_distance(there.position) > half_width_m) return;
          throw InputError(R"(sites[{}]: "{}" blocks the road "{}" at {:.0f} m)", index, site.name,
                           world.file.roads[there.road].name, there.along_m);
        });
  }
}

}  // namespace

Survey survey_world(const World& world) {
  Survey survey{.buildings = static_cast<int>(world.city.buildings().size())};
  const Rectangle bounds{.half_m = world.file.size_m / 2.0f};
  const auto is_inside = [&](const Scattered& thing) {
    return bounds.edge_distance(on_map(thing.position)) <= 0;
  };
  for_each_cell(cell_of(-bounds.half_m, tile_m), cell_of(bounds.half_m, tile_m), [&](Int2 tile) {
    const std::vector<Scattered> trees = scatter_trees(world, tile);
    for (const Scattered& tree : trees) check_tree(world, tree);
    survey.trees += static_cast<int>(std::ranges::count_if(trees, is_inside));
    survey.boulders +=
        static_cast<int>(std::ranges::count_if(scatter_boulders(world, tile), is_inside));
  });
  for (size_t i = 0; i < world.sites.size(); ++i) {
    check_site(world, i);
    survey.buildings += world.sites[i].buildings;
  }
  for (const RoadSample& sample : world.roads().samples()) {
    survey.steepest_grade = std::max(survey.steepest_grade, std::abs(sample.grade));
  }
  return survey;
}

}  // namespace lowbeam
