#include "game/build/plan.hpp"

#include "game/build/land_edits.hpp"
#include "game/build/place_edits.hpp"
#include "game/build/race_edits.hpp"
#include "game/build/removals.hpp"
#include "game/build/road_edits.hpp"

namespace lowbeam::build {

float visible_height(const World& world, Vec2 point) {
  const GroundPoint there = world.ground.at(point);
  float height_m = std::max(there.height_m, there.water_m);
  const RoadGraph& roads = world.roads();
  if (!roads.has_levels()) return height_m;
  roads.for_each_near(point, roads.widest_m() + sample_spacing_m, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.level == Level::Deck && roads.edge_distance(i, point) <= 0) {
      height_m = std::max(height_m, sample.surface_height(point));
    }
  });
  return height_m;
}

const Building* district_building_at(const World& world, Vec2 point, float within_m) {
  const Building* tallest = nullptr;
  const float reach_m = building_reach_m + within_m;
  for_each_cell(cell_of(point - reach_m, tile_m), cell_of(point + reach_m, tile_m), [&](Int2 tile) {
    for (const Building& building : world.city.buildings_in(tile)) {
      if (building.footprint.edge_distance(point) > within_m) continue;
      if (tallest == nullptr || building.height_m > tallest->height_m) tallest = &building;
    }
  });
  return tallest;
}

Plan plan_use(const World& world, const ToolUse& use) {
  switch (use.tool) {
    case Tool::Look:
      break;
    case Tool::Raise:
    case Tool::Lower:
    case Tool::Smooth:
    case Tool::Flatten:
      return plan_brush(world, use);
    case Tool::Flood:
      return plan_flood(world, use);
    case Tool::Drain:
      return plan_drain(world, use);
    case Tool::Road:
    case Tool::Bridge:
      return plan_road(world, use);
    case Tool::Move:
      return plan_move(world, use);
    case Tool::House:
      return plan_house(world, use);
    case Tool::Station:
      return plan_station(world, use);
    case Tool::Lamp:
      return plan_lamp(world, use);
    case Tool::Woods:
    case Tool::Clearing:
      return plan_woods(world, use);
    case Tool::Start:
      return plan_start(world, use);
    case Tool::Checkpoint:
      return plan_checkpoint(world, use);
    case Tool::Remove:
      return plan_removal(world, use);
  }
  return {};
}

}  // namespace lowbeam::build
