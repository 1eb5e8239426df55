#include "game/build/standing_things.hpp"

#include <format>

#include "world/city/outline.hpp"

namespace lowbeam::build {
namespace {

constexpr float steepest_grade = 0.25f;

// Villages' houses and lamps are not among these: they give way, and are planned afresh.
bool is_placed(const Built& built, const Built::Entry& entry) {
  switch (entry.list) {
    case Built::List::Buildings:
      return true;
    case Built::List::Houses:
      return built.houses()[entry.index].listed.has_value();
    case Built::List::Lamps:
      return entry.index < built.spec().lamps.size();
    case Built::List::Fences:
      break;
  }
  return false;
}

std::string_view name_of(const Built::Entry& entry) {
  if (entry.list == Built::List::Lamps) return "A lamp";
  return entry.list == Built::List::Houses ? "A house" : "A building";
}

// Calls `visit(name, spot, walls)` for all that is placed within a box. Only houses have `walls`.
void for_each_placed(const World& world, const MapBox& box, const auto& visit) {
  const Built& built = *world.built;
  built.for_each_over(box.low, box.high, [&](const Built::Entry& entry) {
    if (!is_placed(built, entry)) return;
    const Rectangle* walls =
        entry.list == Built::List::Houses ? &built.houses()[entry.index].walls : nullptr;
    visit(name_of(entry), walls != nullptr ? walls->centre : entry.middle(), walls);
  });
  for (const Site& site : world.sites) visit(site.name, on_map(site.centre), nullptr);
}

const RoadSample* steepest_in(const World& world, const MapBox& box) {
  const RoadSample* steepest = nullptr;
  for (const RoadSample& sample : world.roads().samples()) {
    if (sample.position != glm::clamp(sample.position, box.low, box.high)) continue;
    if (steepest == nullptr || std::abs(sample.grade) > std::abs(steepest->grade))
      steepest = &sample;
  }
  return steepest;
}

// Whether a bridge crosses another road near a point, with too little room between them.
bool is_pinched(const RoadGraph& roads, Vec2 point) {
  constexpr float least_gap_m = headroom_m + deck_depth_m - 1;
  const RoadSample* bridge = nullptr;
  const auto for_each_there = [&](const auto& visit) {
    roads.for_each_near(point, sample_spacing_m, [&](uint32_t i, float) {
      if (roads.samples()[i].junction == no_junction) visit(roads.samples()[i]);
    });
  };
  for_each_there([&](const RoadSample& sample) {
    if (sample.passage.structure == Structure::Bridge) bridge = &sample;
  });
  bool found = false;
  for_each_there([&](const RoadSample& other) {
    found = found ||
            (bridge != nullptr && other.road != bridge->road && other.passage != bridge->passage &&
             std::abs(other.height_m - bridge->height_m) < least_gap_m);
  });
  return found;
}

std::optional<Objection> check_bridges(const World& before, const World& after, const MapBox& box) {
  for (const RoadSample& sample : after.roads().samples()) {
    if (sample.passage.structure == Structure::Bridge &&
        sample.position == glm::clamp(sample.position, box.low, box.high) &&
        is_pinched(after.roads(), sample.position) &&
        !is_pinched(before.roads(), sample.position)) {
      return Objection{"The bridge has no room to rise over the road", sample.position};
    }
  }
  return std::nullopt;
}

}  // namespace

float rough_height_of(const Built& built, const Built::Entry& entry) {
  if (entry.list == Built::List::Houses) return rough_height_m(built.houses()[entry.index].kind);
  const BuildingSpec& spec = built.spec().buildings[entry.index];
  return std::max({spec.height_m, 3.0f * static_cast<float>(spec.storeys), 6.0f});
}

std::string_view obstacle_near(const World& world, Vec2 point, float within_m) {
  const Built& built = *world.built;
  std::string_view obstacle;
  built.for_each_over(point - within_m, point + within_m, [&](const Built::Entry& entry) {
    if (!is_placed(built, entry)) return;
    if (entry.list == Built::List::Lamps) {
      if (distance(built.lamps()[entry.index].at, point) < within_m)
        obstacle = "A lamp is in the way";
    } else if (built.distance_to(entry, point) < within_m) {
      obstacle = "A building is in the way";
    }
  });
  return obstacle;
}

bool is_built_on(const World& world, const Rectangle& area) {
  constexpr float step_m = 4;
  const Int2 steps = cell_of(area.half_m, step_m);
  bool found = false;
  for_each_cell(-steps, steps, [&](Int2 cell) {
    found =
        found || !obstacle_near(world, point_on(area, Vec2{cell} * step_m), step_m * 0.7f).empty();
  });
  return found;
}

std::optional<Objection> check_flood(const World& world, float level_m) {
  std::optional<Objection> objection;
  const MapBox map{world.file.size_m / -2.0f, world.file.size_m / 2.0f};
  for_each_placed(world, map, [&](std::string_view name, Vec2 spot, const Rectangle*) {
    if (objection || world.ground.hill_height(spot) > level_m) return;
    if (world.ground.at(spot).depth_m() < 0)
      objection = {std::format("{} would be flooded", name), spot};
  });
  return objection;
}

std::optional<Objection> check_outcome(const World& before, const World& after,
                                       const MapBox& extent) {
  std::optional<Objection> objection;
  for_each_placed(before, extent, [&](std::string_view name, Vec2 spot, const Rectangle* walls) {
    const auto refusal_in = [&](const World& world) {
      if (walls != nullptr) return stand_on(world.ground, *walls).refusal;
      return world.ground.at(spot).depth_m() > 0 ? Refusal::Water : Refusal::None;
    };
    const Refusal refusal = objection ? Refusal::None : refusal_in(after);
    if ((refusal != Refusal::Water && refusal != Refusal::Slope) || refusal == refusal_in(before))
      return;
    objection = {std::format("{} would be {}", name,
                             refusal == Refusal::Water ? "flooded" : "left on too steep a slope"),
                 spot};
  });
  if (!objection) objection = check_bridges(before, after, extent);
  const RoadSample* now = steepest_in(after, extent);
  if (objection || now == nullptr || std::abs(now->grade) <= steepest_grade) return objection;
  const RoadSample* was = steepest_in(before, extent);
  if (was != nullptr && std::abs(now->grade) <= std::abs(was->grade) + 0.001f) return std::nullopt;
  return Objection{"The road would be too steep to drive", now->position};
}

}  // namespace lowbeam::build
