#include "world/mission_maker.hpp"

#include <iterator>

#include "core/error.hpp"
#include "core/random.hpp"
#include "world/course.hpp"

namespace lowbeam {
namespace {

struct Pattern {
  MissionKind kind;
  std::string_view title;
  std::string_view briefing;
  std::string_view car;
  float length_m;
  int waypoints;
  float hour;
  float rain;
  Skill skill = Skill::Novice;
};

using enum MissionKind;
constexpr std::array<Pattern, 12> patterns{{
    {Sprint, "New in Town", "Three locals would like to see what you have. Show them its tail.",
     "runabout", 1100, 4, 10, 0},
    {TimeTrial, "Closed Road", "The road is yours until the marshals get cold.", "coupe", 1300, 4,
     7.5f, 0},
    {Checkpoints, "Lie of the Land", "Visit every beacon. The order and the way are up to you.",
     "hot-hatch", 1600, 5, 14, 0},
    {Delivery, "This Way Up", "The box says glass. It should still say so when it arrives.", "van",
     1000, 3, 9, 0.3f},
    {Circuit, "Round the Houses", "Two laps. Learn it on the first and win it on the second.",
     "hot-hatch", 900, 4, 17, 0},
    {Taxi, "Meter Running", "Two fares, both late, and neither fond of being thrown about.",
     "saloon", 1600, 5, 21, 0.5f},
    {Speed, "Say Cheese", "Each camera takes your speed, and the mean is what counts.", "tourer",
     1400, 4, 12, 0},
    {Drift, "The Long Way Round", "Pull the handbrake into each bend, and stay on the power.",
     "coupe", 1100, 6, 19, 0.6f},
    {Pursuit, "Borrowed Time", "That car is not theirs. Stay on its bumper until they give up.",
     "saloon", 2200, 5, 22, 0},
    {NightRun, "One Good Eye", "One lamp is gone, and the other is thinking about it.", "pickup",
     1200, 4, 1, 0.2f},
    {Escape, "Not Stopping", "They would like a word. Reach the lock-up without having it.",
     "coupe", 1600, 4, 23.5f, 0.4f, Skill::Club},
    {Sprint, "Local Hero", "The three quickest drivers here, and they know the roads.", "rally",
     2000, 5, 18, 0, Skill::Expert},
}};

// Waypoints spread along a wander that takes no link twice while it can help it.
std::vector<Vec3> wander(const World& world, Way way, float length_m, int waypoints,
                         Random& random) {
  const RoadGraph& roads = world.roads();
  const float gap_m = length_m / static_cast<float>(waypoints - 1);
  std::vector<Vec3> places;
  std::vector<uint32_t> taken;
  float next_m = random.unit() * length_of(roads, way);
  while (std::ssize(places) < waypoints) {
    if (next_m < length_of(roads, way)) {
      const RoadSample sample = roads.at(road_place(roads, {way, next_m}));
      places.push_back(
          at_height(sample.position, sample.height_m - world.ground.height(sample.position)));
      next_m += gap_m;
      continue;
    }
    next_m -= std::max(1.0f, length_of(roads, way));
    taken.push_back(way.link);
    const Way from = way;
    float best = -INFINITY;
    for_each_way_after(roads, from, [&](Way next) {
      const float appeal = random.unit() - 0.3f * std::abs(turn_between(roads, from, next)) -
                           static_cast<float>(std::ranges::count(taken, next.link));
      if (appeal <= best) return;
      best = appeal;
      way = next;
    });
    if (best == -INFINITY) break;
  }
  return places;
}

// The route's own stretches, or none if it has none or turns back on itself.
std::vector<Stretch> try_route(const World& world, const MissionSpec& mission, Router& router) {
  try {
    std::vector<Stretch> route = find_route(world, mission, router);
    const auto turns_back = [](const Stretch& a, const Stretch& b) {
      return a.way == b.way.reversed();
    };
    if (std::ranges::adjacent_find(route, turns_back) == route.end()) return route;
  } catch (const InputError&) {
    return {};
  }
  return {};
}

// Wide enough to pass on for most of the way, and with road to spare after the finish.
bool is_roomy(const RoadGraph& roads, std::span<const Stretch> route) {
  float narrow_m = 0;
  for (const Stretch& stretch : route) {
    if (profile_of(roads, stretch.way).half_width_m() < 3)
      narrow_m += stretch.to_m - stretch.from_m;
  }
  const Stretch& last = route.back();
  return narrow_m < 0.3f * length_of(route) &&
         (arm_at_end(roads, last.way) != nullptr || length_of(roads, last.way) - last.to_m > 60);
}

MissionSpec mission_from(const Pattern& pattern, size_t number) {
  // A race among traffic on streets that may be narrow would be a matter of luck.
  const bool is_closed = pattern.kind == TimeTrial || pattern.kind == Drift ||
                         rules_of(pattern.kind).field == Field::Rivals;
  return {.id = std::format("made-{}", number + 1),
          .kind = pattern.kind,
          .title = std::string(pattern.title),
          .briefing = std::string(pattern.briefing),
          .car = std::string(pattern.car),
          .skill = pattern.skill,
          .hour = pattern.hour,
          .rain = pattern.rain,
          .traffic = is_closed ? 0 : 0.25f,
          .needs = static_cast<uint32_t>(number / 2)};
}

std::vector<MissionSpec> make_missions(const World& world) {
  constexpr int tries = 48;
  constexpr int choosy_tries = 36;
  const RoadGraph& roads = world.roads();
  Router router(roads);
  Random random{0x6d697373};  // not the world's seed, since saves know these by their number
  std::vector<MissionSpec> missions;
  std::vector<std::vector<Stretch>> routes;
  for (const Pattern& pattern : patterns) {
    MissionSpec mission = mission_from(pattern, missions.size());
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Way way = Way::from_index(random.below(2 * roads.links().size()));
      if (profile_of(roads, way).lanes(way.direction) == 0) continue;
      const float length_m = std::min(pattern.length_m, roads.total_length_m() / 3) *
                             mix(1.0f, 0.5f, ratio(attempt, tries));
      mission.route = wander(world, way, length_m, pattern.waypoints, random);
      if (std::ssize(mission.route) < pattern.waypoints) continue;
      std::vector<Stretch> route = try_route(world, mission, router);
      const auto is_alike = [&](const std::vector<Stretch>& other) {
        return std::max(share_in_common(roads, route, other),
                        share_in_common(roads, other, route)) > 0.5f;
      };
      if (route.empty() || length_of(route) > 3 * pattern.length_m ||
          std::ranges::any_of(routes, is_alike))
        continue;
      const bool needs_room =
          rules_of(pattern.kind).field == Field::Rivals || pattern.kind == Speed;
      if (needs_room && attempt < choosy_tries && !is_roomy(roads, route)) continue;
      routes.push_back(std::move(route));
      missions.push_back(std::move(mission));
      break;
    }
  }
  return missions;
}

}  // namespace

std::vector<MissionSpec> missions_of(const World& world) {
  std::vector<MissionSpec> missions = world.file.pastimes->missions;
  const auto is_own = [](const MissionSpec& mission) { return mission.id.starts_with("own-"); };
  if (std::ranges::all_of(missions, is_own)) {
    std::ranges::move(make_missions(world), std::back_inserter(missions));
  }
  return missions;
}

}  // namespace lowbeam
