#include "game/mission_status.hpp"

#include "sim/mission/rules.hpp"

namespace lowbeam {
namespace {

// By MissionKind, by Prompt and by Loss.
constexpr std::array<std::string_view, mission_kind_names.size()> objectives{
    "Follow the arrows",
    "Finish first",
    "Finish first",
    "Beat the clock",
    "Reach every beacon",
    "Stop at the bay, gently",
    "Pick up the fare",
    "Slide through the bends",
    "Pass each trap flat out",
    "Stay on its tail",
    "Reach the hideout",
    "Get there on one lamp"};
constexpr std::array<std::string_view, 8> prompts{"",
                                                  "Accelerate",
                                                  "Steer along the arrows",
                                                  "Brake before a bend",
                                                  "Try the high beam",
                                                  "The handbrake tightens a turn",
                                                  "If you are ever stuck, reset",
                                                  "Stop inside the ring"};
constexpr std::array<std::string_view, 8> verdicts{"Won",
                                                   "Out of time",
                                                   "Beaten",
                                                   "The cargo broke",
                                                   "The fare walked out",
                                                   "It got away",
                                                   "Caught",
                                                   "Not enough for bronze"};

std::string_view objective_of(const MissionState& state, MissionKind kind) {
  if (state.is_over()) return verdicts[static_cast<size_t>(state.loss)];
  if (state.prompt != Prompt::None) return prompts[static_cast<size_t>(state.prompt)];
  if (kind == MissionKind::Taxi && state.gates_passed % 2 == 1) return "Set the fare down";
  return objectives[static_cast<size_t>(kind)];
}

}  // namespace

MissionStatus status_of(const Simulation& simulation) {
  if (simulation.mission() == nullptr) return {};
  const Mission& mission = *simulation.mission();
  const MissionState& state = simulation.state().mission;
  const Course& course = mission.course;
  const KindRules& rules = mission.rules();
  const Vec3 car = simulation.state().car.body.pose.position;
  MissionStatus status{.mission = &mission,
                       .phase = state.phase,
                       .objective = objective_of(state, mission.spec.kind),
                       .prompt = state.is_over() ? Prompt::None : state.prompt,
                       .gates_passed = state.gates_passed,
                       .gate_count = static_cast<uint32_t>(course.gates.size()),
                       .split_s = ratio(state.split_steps, steps_per_second),
                       .measure = rules.measure,
                       .result = result_of(state, mission),
                       .chain = state.chain,
                       .meter_name = rules.meter,
                       .meter = saturate(state.meter),
                       .target = course.gate(next_gate(state, mission, car)).middle()};
  if (state.phase == Phase::Countdown) {
    status.countdown_s = ratio(countdown_steps - state.steps, steps_per_second);
  } else {
    status.elapsed_s = ratio(state.steps, steps_per_second);
  }
  if (state.phase == Phase::Won) status.medal = mission.medal_for(status.result);
  if (rules.field == Field::Alone)
    status.left_s = std::max(0.0f, mission.time_limit_s() - status.elapsed_s);
  if (rules.field == Field::Rivals) {
    status.place = state.place;
    status.racers = state.rival_count + 1;
  }
  if (mission.spec.kind == MissionKind::Circuit) {
    status.laps = mission.spec.laps;
    status.lap = std::min(
        status.laps, 1 + (course.gates[first_gate_left(state, mission)] - 1) / course.lap_points);
  }
  if (rules.field == Field::Quarry) {
    status.target = state.rivals[0].car.body.pose.position;
  } else if (rules.gates == Gates::AllAlong) {
    status.route_ahead =
        std::span(course.points).first(course.gates.back() + 1).subspan(state.point);
    if (rules.measure == Measure::Seconds && state.gates_passed > 0) {
      status.split_gap_s = status.split_s - mission.medals[2] *
                                                course.gate(state.gates_passed - 1).along_m /
                                                course.length_m();
    }
  }
  return status;
}

}  // namespace lowbeam
