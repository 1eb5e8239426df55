#include "world/mission_maker.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>

#include "core/error.hpp"
#include "core/random.hpp"
#include "world/course_survey.hpp"
#include "world/obstructions.hpp"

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
    {Sprint, "New in Town", "Word is that you are quick. Show the locals your tail.", "runabout",
     1100, 4, 10, 0},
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
     "coupe", 1600, 4, 23.5f, 0.4f},
    {Sprint, "Local Hero", "Nobody here is quicker, or knows the roads better.", "rally", 2400, 6,
     18, 0, Skill::Club},
}};

bool is_race(const Pattern& pattern) { return rules_of(pattern.kind).field == Field::Rivals; }

bool is_wide(const RoadProfile& profile) { return profile.half_width_m() >= 3; }

// The share of a route that is on roads of some sort.
float share_on(const RoadGraph& roads, std::span<const Stretch> route, const auto& is_of_sort) {
  float length_m = 0;
  for (const Stretch& stretch : route) {
    if (std::invoke(is_of_sort, profile_of(roads, stretch.way)))
      length_m += stretch.to_m - stretch.from_m;
  }
  return length_m / length_of(route);
}

// Below this, there is no time to pass a rival, or to wear a quarry down.
float shortest_m(const Pattern& pattern) {
  if (pattern.kind == Pursuit) return 1100;
  return pattern.kind == Sprint ? 550 : 400;
}

bool suits(const Pattern& pattern, const Course& course) {
  if (!is_drivable(course)) return false;
  if (pattern.kind == Drift) return sliding_room_m(course) > 130;
  if (pattern.kind == Escape) return has_grid(course, 20);
  return !is_race(pattern) || has_grid(course, 40);
}

// The less room there is to pass, the fewer cars are in the way.
void fit_field(MissionSpec& mission, const Course& course) {
  const float room_m = passing_room_m(course);
  const float share = room_m / course.length_m();
  if (share < 0.8f) mission.traffic *= share < 0.5f || mission.kind == Escape ? 0 : 0.5f;
  if (rules_of(mission.kind).field != Field::Rivals) return;
  // A lone rival starts alongside, but a pack has to be passed.
  const bool takes_pack = room_m > 2000 && share > 0.8f;
  mission.rivals = takes_pack ? 3 : 1;
  if (takes_pack || share < 0.8f) mission.skill = Skill::Novice;
}

MissionSpec mission_from(const Pattern& pattern, size_t number) {
  // A race among traffic on streets that may be narrow would be a matter of luck.
  const bool is_closed = pattern.kind == TimeTrial || pattern.kind == Drift || is_race(pattern);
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

class Maker {
 public:
  explicit Maker(const World& world)
      : world_(&world),
        roads_(&world.roads()),
        router_(*roads_),
        obstructed_(find_obstructed_links(*roads_)),
        used_(obstructed_.size()) {}

  // None, if no fit route turns up that is unlike those before it.
  std::optional<MissionSpec> make(const Pattern& pattern);

 private:
  float appeal_of(Way way, const Pattern& pattern) const;
  Way pick_start(const Pattern& pattern);
  std::vector<Vec3> wander(const Pattern& pattern, float length_m);
  std::vector<Stretch> try_route(const MissionSpec& mission);
  bool is_promising(const Pattern& pattern, std::span<const Stretch> route, float leniency) const;

  const World* world_;
  const RoadGraph* roads_;
  Router router_;
  std::vector<bool> obstructed_;  // for each link
  std::vector<bool> used_;        // likewise: by a mission already made
  std::vector<std::vector<Stretch>> routes_;
  Random random_{0x6d697373};  // not the world's seed, since saves know these by their number
};

// Zero at best. Chance adds up to one.
float Maker::appeal_of(Way way, const Pattern& pattern) const {
  const RoadProfile& profile = profile_of(*roads_, way);
  if (obstructed_[way.link] || profile.lanes(way.direction) == 0) return -INFINITY;
  return -(profile.is_narrow() ? 1.0f : 0) - (arm_at_end(*roads_, way) == nullptr ? 1.0f : 0) -
         (is_race(pattern) && !is_wide(profile) ? 0.6f : 0) - (used_[way.link] ? 0.4f : 0);
}

Way Maker::pick_start(const Pattern& pattern) {
  constexpr int draws = 4;
  Way start;
  float best = -INFINITY;
  for (int i = 0; i < draws; ++i) {
    const Way way = Way::from_index(random_.below(2 * roads_->links().size()));
    const float appeal = appeal_of(way, pattern) + random_.unit();
    if (appeal <= best) continue;
    best = appeal;
    start = way;
  }
  return start;
}

// Waypoints spread along a wander that takes no link twice while it can help it; too few, if it
// comes to a dead end.
std::vector<Vec3> Maker::wander(const Pattern& pattern, float length_m) {
  const RoadGraph& roads = *roads_;
  const float gap_m = length_m / static_cast<float>(pattern.waypoints - 1);
  std::vector<Vec3> places;
  std::vector<uint32_t> taken;
  Way way = pick_start(pattern);
  float next_m = random_.unit() * length_of(roads, way);
  while (std::ssize(places) < pattern.waypoints) {
    if (next_m < length_of(roads, way)) {
      const RoadSample sample = roads.at(road_place(roads, {way, next_m}));
      places.push_back(
          at_height(sample.position, sample.height_m - world_->ground.height(sample.position)));
      next_m += gap_m;
      continue;
    }
    next_m -= std::max(1.0f, length_of(roads, way));
    taken.push_back(way.link);
    const Way from = way;
    float best = -INFINITY;
    for_each_way_after(roads, from, [&](Way next) {
      const float appeal = appeal_of(next, pattern) + random_.unit() -
                           0.3f * std::abs(turn_between(roads, from, next)) -
                           static_cast<float>(std::ranges::count(taken, next.link));
      if (appeal <= best || next == from.reversed()) return;
      best = appeal;
      way = next;
    });
    if (best == -INFINITY) break;
  }
  return places;
}

// The route's own stretches, or none if it has none, turns back on itself or is obstructed.
std::vector<Stretch> Maker::try_route(const MissionSpec& mission) {
  try {
    std::vector<Stretch> route = find_route(*world_, mission, router_);
    const auto turns_back = [](const Stretch& a, const Stretch& b) {
      return a.way == b.way.reversed();
    };
    const auto is_obstructed = [&](const Stretch& stretch) {
      return obstructed_[stretch.way.link];
    };
    if (std::ranges::adjacent_find(route, turns_back) == route.end() &&
        std::ranges::none_of(route, is_obstructed))
      return route;
  } catch (const InputError&) {
    return {};
  }
  return {};
}

// What can be told without plotting its course. `leniency` rises to 1 as the tries run out.
bool Maker::is_promising(const Pattern& pattern, std::span<const Stretch> route,
                         float leniency) const {
  const RoadGraph& roads = *roads_;
  const float length_m = length_of(route);
  if (length_m < shortest_m(pattern) || length_m > 3 * pattern.length_m) return false;
  const bool is_alone = rules_of(pattern.kind).field == Field::Alone;
  const float alleys = is_alone && pattern.kind != Drift ? ramp(0.5f, 1, leniency) / 3 : 0;
  if (share_on(roads, route, &RoadProfile::is_narrow) > alleys) return false;
  if (!is_alone || pattern.kind == Speed) {
    const Stretch& last = route.back();
    const bool has_run_off =
        arm_at_end(roads, last.way) != nullptr || length_of(roads, last.way) - last.to_m > 60;
    if (!has_run_off || share_on(roads, route, is_wide) < 0.9f * (1 - leniency)) return false;
  }
  return std::ranges::none_of(routes_, [&](const std::vector<Stretch>& other) {
    return std::max(share_in_common(roads, route, other), share_in_common(roads, other, route)) >
           0.5f;
  });
}

std::optional<MissionSpec> Maker::make(const Pattern& pattern) {
  constexpr int tries = 400;
  constexpr int most_plots = 12;  // each costs many tries
  MissionSpec mission = mission_from(pattern, routes_.size());
  // A small world's routes are short, which leaves road for the rest.
  const float least_m = 1.15f * shortest_m(pattern);
  const float most_m = std::clamp(roads_->total_length_m() / 10, least_m, pattern.length_m);
  int plots = 0;
  for (int attempt = 0; attempt < tries && plots < most_plots; ++attempt) {
    const float leniency = ratio(attempt, tries);
    mission.route = wander(pattern, mix(most_m, std::max(least_m, most_m / 3), leniency));
    if (std::ssize(mission.route) < pattern.waypoints) continue;
    std::vector<Stretch> route = try_route(mission);
    if (!is_promising(pattern, route, leniency)) continue;
    ++plots;
    const Course course = plot_course(*world_, mission, router_);
    if (!suits(pattern, course)) continue;
    fit_field(mission, course);
    for (const Stretch& stretch : route) used_[stretch.way.link] = true;
    routes_.push_back(std::move(route));
    return mission;
  }
  return std::nullopt;
}

}  // namespace

std::vector<MissionSpec> missions_of(const World& world) {
  std::vector<MissionSpec> missions = world.file.pastimes->missions;
  const auto is_own = [](const MissionSpec& mission) { return mission.id.starts_with("own-"); };
  if (std::ranges::all_of(missions, is_own)) {
    Maker maker(world);
    for (const Pattern& pattern : patterns) {
      if (std::optional<MissionSpec> made = maker.make(pattern))
        missions.push_back(std::move(*made));
    }
  }
  return missions;
}

}  // namespace lowbeam
