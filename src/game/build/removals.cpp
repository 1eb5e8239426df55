#include "game/build/removals.hpp"

#include <format>

#include "game/build/figures.hpp"
#include "game/build/place_edits.hpp"
#include "game/build/race_edits.hpp"
#include "game/build/road_draft.hpp"
#include "game/build/road_edits.hpp"
#include "game/build/standing_things.hpp"
#include "world/city/outline.hpp"

namespace lowbeam::build {
namespace {

using Finder = std::optional<Plan> (*)(const World& world, Vec2 hand, float reach_m);

template <typename Thing>
void erase_at(std::vector<Thing>& things, size_t index) {
  things.erase(things.begin() + static_cast<ptrdiff_t>(index));
}

Plan removal_of(const World& world, std::string caption, Figure figure,
                std::function<void(BuiltSpec&)> change) {
  constexpr float garden_m = 30;
  MapBox extent;
  for (const Vec3 point : figure.points) extent.hold(on_map(point), garden_m);
  return {.caption = std::move(caption),
          .figures = {std::move(figure)},
          .apply = [change = std::move(change)](WorldFile& file) { change(file.built.edit()); },
          .extent = extent,
          .bytes = bytes_of(*world.file.built)};
}

// What a village or a district built is not listed, so its place is marked to be left bare.
Plan clearing_of(const World& world, const Rectangle& walls, float height_m) {
  Plan plan =
      removal_of(world, "Remove this building", walled_area(world, ring_of(walls), height_m),
                 [at = rounded(walls.centre)](BuiltSpec& built) { built.cleared.push_back(at); });
  if (world.file.built->cleared.size() >= max_listed_things) {
    plan.objection = {"No more buildings can be removed from this world", walls.centre};
  }
  return plan;
}

std::optional<Plan> checkpoint_at(const World& world, Vec2 hand, float reach_m) {
  const std::span checkpoints = checkpoints_of(world.file);
  for (size_t i = checkpoints.size(); i-- > 0;) {
    if (distance(on_map(checkpoints[i]), hand) < 3 + 1.5f * reach_m)
      return plan_checkpoint_removal(world, i);
  }
  return std::nullopt;
}

std::optional<Plan> lamp_at(const World& world, Vec2 hand, float reach_m) {
  const std::vector<LampSpec>& lamps = world.file.built->lamps;
  const auto remoteness = [&](const LampSpec& lamp) { return distance(lamp.at, hand); };
  const auto lamp = std::ranges::min_element(lamps, {}, remoteness);
  if (lamp == lamps.end() || remoteness(*lamp) > 1 + reach_m) return std::nullopt;
  const size_t index = lamp - lamps.begin();
  return removal_of(world, "Remove this lamp", pin_at(world, lamp->at, 6),
                    [index](BuiltSpec& built) { erase_at(built.lamps, index); });
}

std::optional<Plan> building_at(const World& world, Vec2 hand, float /*reach_m*/) {
  const Built& built = *world.built;
  const Built::Entry* entry = built.standing_at(hand);
  if (entry != nullptr && entry->list == Built::List::Buildings) {
    const BuildingSpec& spec = built.spec().buildings[entry->index];
    const float height_m = rough_height_of(built, *entry);
    return removal_of(world, "Remove this building", walled_area(world, spec.outline[0], height_m),
                      [index = entry->index](BuiltSpec& all) { erase_at(all.buildings, index); });
  }
  if (const House* house =
          entry != nullptr ? &built.houses()[entry->index] : built.garden_at(hand)) {
    const float height_m = rough_height_m(house->kind);
    if (!house->listed) return clearing_of(world, house->walls, height_m);
    return removal_of(world, "Remove this building",
                      walled_area(world, ring_of(house->walls), height_m),
                      [index = *house->listed](BuiltSpec& all) { erase_at(all.houses, index); });
  }
  const Building* building = district_building_at(world, hand, 0);
  if (building == nullptr) return std::nullopt;
  return clearing_of(world, building->footprint, building->height_m);
}

std::optional<Plan> site_at(const World& world, Vec2 hand, float /*reach_m*/) {
  constexpr float levelled_m = 120;
  for (size_t i = 0; i < world.file.sites.size(); ++i) {
    const Plot& plot = world.ground.plots()[i];
    const auto holds = [&](const Rectangle& area) { return area.edge_distance(hand) < 0; };
    if (std::ranges::none_of(plot.cleared, holds) || road_under(world, hand, 0)) continue;
    const float radius_m = plot.level_radius_m + levelled_m;
    Plan plan{.caption = "Remove " + world.file.sites[i].name,
              .apply = [i](WorldFile& file) { erase_at(file.sites, i); },
              .extent = MapBox{plot.centre - radius_m, plot.centre + radius_m}};
    for (const Rectangle& area : plot.cleared)
      plan.figures.push_back(draped_area(world, ring_of(area)));
    return plan;
  }
  return std::nullopt;
}

std::optional<Plan> road_at(const World& world, Vec2 hand, float reach_m) {
  const auto spot = road_under(world, hand, reach_m / 2);
  if (!spot) return std::nullopt;
  // Where roads cross, the hand is on the one that it can see.
  const float height_m = visible_height(world, hand);
  const auto seen =
      spot_near(world.roads(), hand, world.roads().widest_m(),
                [&](const RoadSample& sample) { return std::abs(sample.height_m - height_m) < 2; });
  return plan_road_removal(world, seen.value_or(*spot).sample);
}

std::optional<Plan> woods_at(const World& world, Vec2 hand, float /*reach_m*/) {
  const std::vector<WoodsPatch>& patches = world.file.woods.patches;
  for (size_t i = patches.size(); i-- > 0;) {
    if (!contains(patches[i].outline, hand)) continue;
    return Plan{
        .caption = patches[i].keep > 0 ? "Remove these woods" : "Let this clearing grow back",
        .figures = {draped_area(world, patches[i].outline[0])},
        .apply = [i](WorldFile& file) { erase_at(file.woods.patches, i); },
        .extent = box_round(patches[i].outline, far_from_edge_m)};
  }
  return std::nullopt;
}

}  // namespace

Plan plan_removal(const World& world, const ToolUse& use) {
  for (const Finder find : {checkpoint_at, lamp_at, building_at, site_at, road_at, woods_at}) {
    if (std::optional<Plan> plan = find(world, use.path.back(), use.reach_m))
      return std::move(*plan);
  }
  return {};
}

}  // namespace lowbeam::build
