#include "sim/mission/rules.hpp"

#include <bit>
#include <utility>

#include "sim/clock.hpp"

namespace lowbeam {
namespace {

float seconds_of(uint32_t steps) { return ratio(steps, steps_per_second); }

void lose(MissionState& state, Loss loss) {
  state.phase = Phase::Lost;
  state.loss = loss;
}

float hardest_blow_m_s(std::span<const Event> events) {
  float hardest_m_s = 0;
  for (const Event& event : events) {
    if (event.kind == EventKind::Blow) hardest_m_s = std::max(hardest_m_s, event.speed_m_s);
  }
  return hardest_m_s;
}

// The player may cut across between gates, so this searches all of that stretch.
void find_player(MissionState& state, const Mission& mission, Vec3 position) {
  const Course& course = mission.course;
  const size_t gate = first_gate_left(state, mission);
  const uint32_t behind = gate == 0 ? 0 : course.gates[gate - 1];
  state.point = course.nearest_point(position, behind - std::min(behind, 8U), course.gates[gate]);
}

bool is_at_gate(const Mission& mission, size_t gate, const CarState& car) {
  constexpr float pavement_m = 4;
  constexpr float at_rest_m_s = 1.5f;
  const CoursePoint& point = mission.course.gate(gate);
  const Vec3 offset = car.body.pose.position - point.middle();
  const float reach_m = point.half_width_m() + pavement_m;
  if (std::abs(offset.y) > 4) return false;
  const bool is_last = gate + 1 == mission.course.gates.size();
  if (mission.rules().gates == Gates::Stops ||
      (is_last && mission.spec.kind == MissionKind::Lesson)) {
    return length(on_map(offset)) < reach_m + 2 && length(car.body.velocity) < at_rest_m_s;
  }
  const float past_m = dot(on_map(offset), point.forward);
  return std::abs(past_m) < 2.5f && std::abs(dot(on_map(offset), left_of(point.forward))) < reach_m;
}

void pass_gates(MissionState& state, const Mission& mission, const CarState& car,
                std::vector<Event>& events) {
  const size_t gate = next_gate(state, mission, car.body.pose.position);
  if (!is_at_gate(mission, gate, car)) return;
  if (mission.rules().gates == Gates::AnyOrder) state.gate_bits |= 1U << gate;
  ++state.gates_passed;
  state.split_steps = state.steps;
  if (mission.spec.kind == MissionKind::Speed)
    state.score += length(car.body.velocity) * kmh_per_m_s;
  if (mission.spec.kind == MissionKind::Taxi) state.meter = 1;
  events.push_back({EventKind::Checkpoint, car.body.pose.position});
}

void rank(MissionState& state, const Mission& mission, Vec3 position) {
  const auto progress_m = [&](uint32_t index, Vec3 at) {
    const CoursePoint& point = mission.course.points[index];
    return point.along_m + dot(on_map(at - point.base), point.forward);
  };
  state.place = 1;
  for (const Rival& rival : state.field()) {
    const bool is_ahead = progress_m(rival.driver.point, rival.car.body.pose.position) >
                          progress_m(state.point, position);
    if (rival.has_finished != 0 || is_ahead) ++state.place;
  }
}

// The cargo suffers from blows, and from being flung about for longer than a bump lasts.
void carry(MissionState& state, const Conduct& conduct, float blow_m_s) {
  constexpr float safe_m_s2 = 6.2f;
  const Vec3 change = conduct.car->body.velocity - conduct.before->velocity;
  state.felt_m_s2 = mix(state.felt_m_s2, glm::clamp(change / step_s, -30.0f, 30.0f), step_s / 0.3f);
  state.meter -=
      0.07f * blow_m_s + 0.05f * step_s * std::max(0.0f, length(state.felt_m_s2) - safe_m_s2);
  if (state.meter <= 0) lose(state, Loss::Broken);
}

// A fare is aboard from each odd stop to the next, and expects a fair pace and a quiet ride.
void ferry(MissionState& state, const Mission& mission, float blow_m_s) {
  constexpr float slowest_m_s = 7;
  if (state.gates_passed % 2 == 0) return;
  const float trip_m = mission.course.gate(state.gates_passed).along_m -
                       mission.course.gate(state.gates_passed - 1).along_m;
  state.meter -= step_s / (15 + trip_m / slowest_m_s) + 0.05f * blow_m_s;
  if (state.meter <= 0) lose(state, Loss::WalkedOut);
}

void bank_chain(MissionState& state) { state.score += std::exchange(state.chain, 0.0f); }

// Only fresh road pays, so nothing is earned by going round and round.
void slide(MissionState& state, const CarState& car, float blow_m_s) {
  constexpr uint32_t linking_steps = 2 * steps_per_second;
  constexpr float points_per_m = 10;
  const Vec3 velocity = car.local_velocity();
  const float angle = ramp(0.08f, 0.3f, std::abs(velocity.x) / std::max(velocity.z, 1.0f));
  const bool slides = angle > 0 && velocity.z > 5 && state.point + 1 >= state.furthest_point &&
                      car.wheels_on_asphalt > 0;
  const float multiplier = 1 + std::min(2.0f, state.chain / 300);
  if (slides) state.chain += points_per_m * multiplier * angle * velocity.z * step_s;
  state.held_steps = slides ? 0 : state.held_steps + 1;
  if (blow_m_s > harmless_m_s) state.chain = 0;
  if (state.held_steps > linking_steps) bank_chain(state);
}

float nearest_rival_m(const MissionState& state, Vec3 position) {
  float nearest_m = INFINITY;
  for (const Rival& rival : state.field()) {
    nearest_m = std::min(nearest_m, distance(rival.car.body.pose.position, position));
  }
  return nearest_m;
}

void pursue(MissionState& state, const Conduct& conduct) {
  constexpr float close_m = 22;
  constexpr float to_catch_s = 20;
  const bool is_close = nearest_rival_m(state, conduct.car->body.pose.position) < close_m;
  state.meter = saturate(state.meter + (is_close ? 1 : -0.3f) * step_s / to_catch_s +
                         0.04f * conduct.rammed_m_s);
  if (state.meter == 1) {
    state.phase = Phase::Won;
  } else if (state.rivals[0].has_finished != 0) {
    lose(state, Loss::GotAway);
  }
}

// A car that keeps moving takes much longer to catch than one that has stopped.
void flee(MissionState& state, const CarState& car) {
  constexpr float close_m = 15;
  const float to_be_caught_s = mix(3.0f, 14.0f, ramp(2, 14, length(car.body.velocity)));
  const bool is_close = nearest_rival_m(state, car.body.pose.position) < close_m;
  state.meter = saturate(state.meter + step_s * (is_close ? 1 / to_be_caught_s : -0.1f));
  if (state.meter == 1) lose(state, Loss::Caught);
}

// Each prompt stays until it has been tried or long ignored, and for long enough to read.
void teach(MissionState& state, const Mission& mission, const Conduct& conduct) {
  constexpr float stop_within_m = 70;
  const Controls& controls = *conduct.controls;
  const std::array tried{false,
                         length(conduct.car->body.velocity) > 8,
                         std::abs(controls.steer) > 0.3f,
                         controls.brake > 0.3f,
                         controls.high_beam,
                         controls.handbrake,
                         controls.reset};
  if (mission.course.length_m() - mission.course.points[state.point].along_m < stop_within_m) {
    state.prompt = Prompt::Stop;
  }
  if (state.prompt == Prompt::None || state.prompt == Prompt::Stop) return;
  const float shown_s = seconds_of(++state.held_steps);
  const bool is_ignored = shown_s > 6 && state.prompt != Prompt::Accelerate;
  if (!is_ignored && (shown_s < 1.5f || !tried[static_cast<size_t>(state.prompt)])) return;
  state.held_steps = 0;
  state.prompt = state.prompt == Prompt::Reset
                     ? Prompt::None
                     : static_cast<Prompt>(static_cast<uint32_t>(state.prompt) + 1);
}

void apply_kind(MissionState& state, const Mission& mission, const Conduct& conduct,
                float blow_m_s) {
  switch (mission.spec.kind) {
    case MissionKind::Lesson:
      teach(state, mission, conduct);
      break;
    case MissionKind::Delivery:
      carry(state, conduct, blow_m_s);
      break;
    case MissionKind::Taxi:
      ferry(state, mission, blow_m_s);
      break;
    case MissionKind::Drift:
      slide(state, *conduct.car, blow_m_s);
      break;
    case MissionKind::Pursuit:
      pursue(state, conduct);
      break;
    case MissionKind::Escape:
      flee(state, *conduct.car);
      break;
    default:
      break;
  }
}

// There is no sense in making someone finish a race that the whole field has long since left.
bool is_left_behind(const MissionState& state, const Mission& mission) {
  constexpr float far_m = 400;
  return mission.rules().field == Field::Rivals &&
         std::ranges::all_of(state.field(), &Rival::has_finished) &&
         mission.course.length_m() - mission.course.points[state.point].along_m > far_m;
}

void finish(MissionState& state, const Mission& mission) {
  bank_chain(state);
  state.phase = Phase::Won;
  if (mission.rules().field == Field::Rivals) {
    state.place =
        1 + static_cast<uint32_t>(std::ranges::count(state.field(), 1U, &Rival::has_finished));
  }
  if (state.place > 1) lose(state, Loss::Beaten);
  if (mission.rules().field == Field::Quarry) lose(state, Loss::GotAway);
  if (mission.medal_for(result_of(state, mission)) == Medal::None) lose(state, Loss::TooLittle);
}

void count_down(MissionState& state, Vec3 position, std::vector<Event>& events) {
  if (state.steps % steps_per_second == 0) events.push_back({EventKind::Countdown, position});
  if (++state.steps < countdown_steps) return;
  state.phase = Phase::Running;
  state.steps = 0;
  events.push_back({EventKind::Checkpoint, position});
}

}  // namespace

void judge(MissionState& state, const Mission& mission, const Conduct& conduct,
           std::vector<Event>& events) {
  const Vec3 position = conduct.car->body.pose.position;
  if (state.phase == Phase::Countdown) {
    count_down(state, position, events);
    return;
  }
  if (state.phase != Phase::Running) return;
  if (++state.steps % 4 == 0) find_player(state, mission, position);
  state.furthest_point = std::max(state.furthest_point, state.point);
  if (mission.rules().field == Field::Rivals) rank(state, mission, position);
  apply_kind(state, mission, conduct, hardest_blow_m_s(events));
  if (state.phase == Phase::Running) pass_gates(state, mission, *conduct.car, events);
  if (state.gates_passed == mission.course.gates.size()) {
    finish(state, mission);
  } else if (state.phase == Phase::Running && (seconds_of(state.steps) >= mission.time_limit_s() ||
                                               is_left_behind(state, mission))) {
    lose(state, mission.rules().field == Field::Rivals ? Loss::Beaten : Loss::OutOfTime);
  }
  if (state.phase == Phase::Won) events.push_back({EventKind::Fanfare, position});
}

float result_of(const MissionState& state, const Mission& mission) {
  const Measure measure = mission.rules().measure;
  if (measure == Measure::Points) return std::floor(state.score);
  if (measure == Measure::Kmh) return ratio(state.score, std::max(1U, state.gates_passed));
  return state.phase == Phase::Countdown ? 0 : seconds_of(state.steps);
}

bool has_passed(const MissionState& state, const Mission& mission, size_t gate) {
  return mission.rules().gates == Gates::AnyOrder ? (state.gate_bits >> gate & 1) != 0
                                                  : gate < state.gates_passed;
}

size_t first_gate_left(const MissionState& state, const Mission& mission) {
  const bool in_any_order = mission.rules().gates == Gates::AnyOrder;
  return std::min<size_t>(in_any_order ? std::countr_one(state.gate_bits) : state.gates_passed,
                          mission.course.gates.size() - 1);
}

size_t next_gate(const MissionState& state, const Mission& mission, Vec3 position) {
  const Course& course = mission.course;
  size_t next = first_gate_left(state, mission);
  if (mission.rules().gates != Gates::AnyOrder) return next;
  float least_m = INFINITY;
  for (size_t i = 0; i < course.gates.size(); ++i) {
    const float gap_m = distance(course.gate(i).base, position);
    if (has_passed(state, mission, i) || gap_m >= least_m) continue;
    least_m = gap_m;
    next = i;
  }
  return next;
}

}  // namespace lowbeam
