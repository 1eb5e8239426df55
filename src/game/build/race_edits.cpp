#include "game/build/race_edits.hpp"

#include <algorithm>
#include <format>

#include "core/error.hpp"
#include "core/random.hpp"
#include "game/build/figures.hpp"
#include "game/build/road_draft.hpp"
#include "world/course.hpp"

namespace lowbeam::build {
namespace {

constexpr std::string_view id_prefix = "own-";
constexpr float checkpoint_gap_m = 25;

Vec3 waypoint_at(const World& world, RoadPlace place) {
  const RoadSample there = world.roads().at(place);
  const float rise_m = there.height_m - world.ground.height(there.position);
  return at_height(rounded(there.position), there.level == Level::Ground ? 0 : std::round(rise_m));
}

MissionSpec race_of(const World& world) {
  if (const auto index = own_race(world.file)) return world.file.pastimes->missions[*index];
  return {.title = "Your race",
          .briefing = "The course that you laid out.",
          .route = {waypoint_at(world, world.file.spawn)},
          .hour = world.file.sky.hour};
}

Figure line_of(const RoadGraph& roads, std::span<const Stretch> route) {
  constexpr float step_m = 8;
  Figure line;
  for (const Stretch& stretch : route) {
    const int steps = 1 + static_cast<int>((stretch.to_m - stretch.from_m) / step_m);
    for (int i = 0; i <= steps; ++i) {
      const float gone_m = mix(stretch.from_m, stretch.to_m, ratio(i, steps));
      const RoadSample there = roads.at(road_place(roads, {stretch.way, gone_m}));
      line.points.push_back(at_height(there.position, there.height_m));
    }
  }
  return line;
}

// A save knows a mission by its id, so each course has its own, and keeps its own best time.
Plan plan_race(const World& world, MissionSpec race, Vec2 hand) {
  const uint64_t hash = hash_bytes(std::as_bytes(std::span(race.route)));
  race.id = std::format("{}{:08x}", id_prefix, hash_pair(static_cast<uint32_t>(hash), race.kind));
  Plan plan{.figures = {pin_at(world, hand, 0)}, .extent = MapBox{hand, hand}};
  try {
    Router router(world.roads());
    const std::vector<Stretch> route = find_route(world, race, router);
    plan.figures.insert(plan.figures.begin(), line_of(world.roads(), route));
    plan.caption =
        std::format("{} of {:.1f} km", race.kind == MissionKind::Circuit ? "A circuit" : "A race",
                    length_of(route) / 1000);
  } catch (const InputError& error) {
    const std::string_view cause = error.what();
    const bool is_cut_off = cause.find("no road") != std::string_view::npos;
    // No drive is shorter than the straight lines between its places.
    float least_m = 0;
    for (size_t i = 1; i < race.route.size(); ++i)
      least_m += distance(on_map(race.route[i - 1]), on_map(race.route[i]));
    const bool is_short = least_m < min_course_m;
    plan.objection = {is_short
                          ? std::format("Go further: a race must be {} m or more", min_course_m)
                          : std::format("A race must be at most {} km long", max_course_m / 1000),
                      hand};
    if (is_cut_off) plan.objection = {"No road leads on to there from the checkpoint before", hand};
  }
  plan.apply = [race = std::move(race)](WorldFile& file) {
    const std::optional<size_t> index = own_race(file);
    std::vector<MissionSpec>& missions = file.pastimes.edit().missions;
    (index ? missions[*index] : missions.emplace_back()) = race;
  };
  return plan;
}

}  // namespace

std::optional<size_t> own_race(const WorldFile& file) {
  const std::vector<MissionSpec>& missions = file.pastimes->missions;
  for (size_t i = 0; i < missions.size(); ++i) {
    if (missions[i].id.starts_with(id_prefix)) return i;
  }
  return std::nullopt;
}

std::span<const Vec3> checkpoints_of(const WorldFile& file) {
  const std::optional<size_t> index = own_race(file);
  return index ? file.pastimes->missions[*index].route : std::span<const Vec3>{};
}

Plan plan_start(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  const auto spot = road_under(world, hand, 10 + 2 * use.reach_m);
  if (!spot) return refused("A drive must start on a road", hand);
  const RoadPlace place{spot->place.road, std::floor(spot->place.at_m)};
  const Vec2 ahead = world.roads().at(place).forward * 3.5f;
  const Vec2 middle = spot->position;
  const std::array arrow{middle + ahead * 2.0f, middle - ahead + left_of(ahead), middle,
                         middle - ahead - left_of(ahead)};
  return {.caption = "Start here",
          .figures = {walled_area(world, arrow, 0)},
          .apply = [place](WorldFile& file) { file.spawn = place; },
          .extent = MapBox{hand, hand}};
}

Plan plan_checkpoint(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  const auto spot = road_under(world, hand, 10 + 2 * use.reach_m);
  if (!spot) return refused("A checkpoint must be on a road", hand);
  MissionSpec race = race_of(world);
  const auto is_near = [&](Vec3 point) {
    return distance(on_map(point), spot->position) < checkpoint_gap_m;
  };
  if (race.route.size() >= 3 && is_near(race.route.front())) {
    race.kind = race.kind == MissionKind::Circuit ? MissionKind::Sprint : MissionKind::Circuit;
    const Vec2 first = on_map(race.route.front());
    return plan_race(world, std::move(race), first);
  }
  if (is_near(race.route.back()))
    return refused("That is too close to the last one", spot->position);
  if (race.route.size() >= max_waypoints) {
    return refused(std::format("A race has at most {} checkpoints", max_waypoints), spot->position);
  }
  if (!own_race(world.file) && world.file.pastimes->missions.size() >= max_missions) {
    return refused("This world has all the missions that it can hold", spot->position);
  }
  race.route.push_back(waypoint_at(world, spot->place));
  return plan_race(world, std::move(race), spot->position);
}

Plan plan_checkpoint_removal(const World& world, size_t checkpoint) {
  MissionSpec race = race_of(world);
  const Vec2 spot = on_map(race.route[checkpoint]);
  race.route.erase(race.route.begin() + static_cast<ptrdiff_t>(checkpoint));
  if (race.route.size() < 3) race.kind = MissionKind::Sprint;
  if (race.route.size() >= 2) {
    Plan plan = plan_race(world, std::move(race), spot);
    plan.caption = std::format("Remove checkpoint {}", checkpoint + 1);
    // A course that lost its road must still come apart, one checkpoint at a time.
    plan.objection.reset();
    return plan;
  }
  const auto index = static_cast<ptrdiff_t>(own_race(world.file).value_or(0));
  return {.caption = "Remove the race",
          .figures = {pin_at(world, spot, 0)},
          .apply =
              [index](WorldFile& file) {
                std::vector<MissionSpec>& missions = file.pastimes.edit().missions;
                missions.erase(missions.begin() + index);
              },
          .extent = MapBox{spot, spot}};
}

}  // namespace lowbeam::build
