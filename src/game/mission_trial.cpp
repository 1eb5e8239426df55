#include "game/mission_trial.hpp"

#include "game/car.hpp"
#include "game/tape.hpp"
#include "sim/mission/pilot.hpp"
#include "world/shortcuts.hpp"

namespace lowbeam {
namespace {

// Straight at it, at a speed that clears a jump.
bool drive_at(Simulation& simulation, size_t index, Vec3 from, float speed_m_s) {
  constexpr uint32_t most_steps = 25 * steps_per_second;
  const World& world = simulation.world();
  const Vec2 goal = on_map(world.file.pastimes->collectibles[index]);
  simulation.restore(
      {.car = car_at(simulation.car_spec(), pose_on(world.ground, from, goal - on_map(from)))});
  const SimState& state = simulation.state();
  while (!state.finds.has(index) && state.step < most_steps && state.tally.resets == 0) {
    const Vec3 aim = state.car.body.pose.to_local(at_height(goal, state.car.body.pose.position.y));
    if (aim.z < -5) break;
    simulation.step({.steer = 3 * aim.x / std::max(length(aim), 3.0f),
                     .throttle = saturate(speed_m_s - length(state.car.body.velocity))});
  }
  return state.finds.has(index);
}

}  // namespace

void try_mission(Simulation& simulation, uint32_t index, TestDriver driver) {
  constexpr uint32_t lesson_steps = 300 * steps_per_second;
  simulation.start_mission(index, built_in_car(simulation.missions()[index].car).spec);
  const MissionState& state = simulation.state().mission;
  const bool is_lesson = simulation.mission()->spec.kind == MissionKind::Lesson;
  MissionPilot pilot;
  while (!state.is_over() && (!is_lesson || state.steps < lesson_steps)) {
    Controls controls = driver == TestDriver::Parked ? Controls{} : pilot.drive(simulation);
    if (driver == TestDriver::HalfThrottle) controls.throttle = std::min(controls.throttle, 0.5f);
    simulation.step(PackedControls::of(controls).unpacked());
  }
}

bool try_collectible(Simulation& simulation, size_t index) {
  const World& world = simulation.world();
  const RoadGraph& roads = world.roads();
  const Vec3 place = collectible_place(world.ground, world.file.pastimes->collectibles[index]);
  Router router(roads);
  std::vector<Stretch> route;
  const auto try_from = [&](const LanePlace& start, float speed_m_s) {
    const Vec3 from = roads.lane_centre(start.place, start.direction, start.lane);
    const WayPlace spawn = nearest_way(roads, roads.lane_centre(world.file.spawn, 1, 0), {0, 1});
    return distance(from, place) > 3 * collectible_reach_m &&
           router.find(spawn, nearest_way(roads, from, {0, 1}), route) &&
           drive_at(simulation, index, from, speed_m_s);
  };
  for (const ShortcutSpec& shortcut : world.file.pastimes->shortcuts) {
    if (paving_of(shortcut).edge_distance(on_map(place)) > 0) continue;
    for (const Vec2 end : {shortcut.from, shortcut.to}) {
      if (try_from(nearest_lane(roads, at_height(end, world.ground.height(end)), {0, 1}), 20))
        return true;
    }
  }
  const LanePlace nearest = nearest_lane(roads, place, {0, 1});
  return std::ranges::any_of(std::array{0.0f, -15.0f, 15.0f, -35.0f, 35.0f}, [&](float along_m) {
    return try_from(
        {{nearest.place.road, nearest.place.at_m + along_m}, nearest.direction, nearest.lane}, 8);
  });
}

std::vector<float> most_shared(const World& world, std::span<const MissionSpec> missions) {
  Router router(world.roads());
  std::vector<std::vector<Stretch>> routes;
  routes.reserve(missions.size());
  for (const MissionSpec& mission : missions) routes.push_back(find_route(world, mission, router));
  std::vector<float> shares(routes.size());
  for (size_t i = 0; i < routes.size(); ++i) {
    for (const std::vector<Stretch>& other : routes) {
      if (&other != &routes[i])
        shares[i] = std::max(shares[i], share_in_common(world.roads(), routes[i], other));
    }
  }
  return shares;
}

}  // namespace lowbeam
