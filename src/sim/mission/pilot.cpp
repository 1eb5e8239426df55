#include "sim/mission/pilot.hpp"

#include "sim/mission/rivals.hpp"
#include "sim/mission/rules.hpp"
#include "sim/mission/straying.hpp"

namespace lowbeam {
namespace {

Ability ability_for(MissionKind kind) {
  if (kind == MissionKind::Delivery || kind == MissionKind::Lesson) return {0.5f, 0.45f, 1, 0.85f};
  // No faster than one lamp would show the road.
  if (kind == MissionKind::NightRun) return {0.66f, 0.6f, 1, 1};
  if (kind == MissionKind::Drift) return {0.66f, 0.6f, 1, 0.8f, false, true};
  return {0.78f, 0.75f, 1, 1.3f, true};
}

RaceView view_of_player(const Simulation& simulation, uint32_t point) {
  const Mission& mission = *simulation.mission();
  const Course& course = mission.course;
  const SimState& state = simulation.state();
  RaceView view{&course, &simulation.car_spec(), &state.car, state.weather.soak,
                ability_for(mission.spec.kind)};
  if (mission.spec.kind == MissionKind::Lesson) view.stop_at_m = course.length_m();
  if (mission.rules().gates == Gates::Stops) {
    view.stop_at_m = course.gate(first_gate_left(state.mission, mission)).along_m;
  }
  if (mission.rules().field == Field::Quarry) {
    const Rival& quarry = state.mission.rivals[0];
    view.limit_m_s = tailing_speed_m_s(course.points[point].along_m,
                                       course.points[quarry.driver.point].along_m, quarry.car);
  }
  if (state.mission.is_over())
    view.limit_m_s = std::max(0.0f, length(state.car.body.velocity) - 2.5f);
  return view;
}

// After a way of its own, the car may be on an earlier leg than the one that it is judged on.
uint32_t point_to_pick_up(const Simulation& simulation) {
  const SimState& state = simulation.state();
  const Mission& mission = *simulation.mission();
  const Vec3 position = state.car.body.pose.position;
  if (!has_strayed(state.mission, mission, position)) return state.mission.point;
  return mission.course.nearest_point(position, 0, state.mission.point);
}

}  // namespace

Controls MissionPilot::drive(const Simulation& simulation) {
  const SimState& state = simulation.state();
  const bool picks_up = state.step != expected_step_;
  if (picks_up) racer_ = {.point = point_to_pick_up(simulation)};
  expected_step_ = state.step + 1;
  if (state.mission.phase == Phase::Countdown) return {};

  const RaceView view = view_of_player(simulation, racer_.point);
  if (picks_up || state.step % steps_per_plan == 0) {
    simulation.list_users_round(0, users_);
    plan_race(racer_, view, users_);
  }
  Controls controls = race(racer_, view);
  // A gate that it has missed has to be gone back for.
  controls.reset =
      !state.mission.is_over() && (controls.reset || racer_.point > state.mission.point + 12);
  if (controls.reset) expected_step_ = UINT32_MAX;
  return controls;
}

}  // namespace lowbeam
