// The part of Simulation that runs missions, rivals and collectibles.
#include <utility>

#include "core/error.hpp"
#include "sim/crash.hpp"
#include "sim/mission/rivals.hpp"
#include "sim/mission/rules.hpp"
#include "sim/mission/straying.hpp"
#include "sim/simulation.hpp"
#include "world/mission_maker.hpp"
#include "world/shortcuts.hpp"

namespace lowbeam {

std::span<const MissionSpec> Simulation::missions() const {
  if (!missions_) missions_ = missions_of(*world_);
  return *missions_;
}

void Simulation::load_mission(uint32_t index) {
  if (index >= missions().size()) {
    throw InputError("there is no mission {} among this world's {}", index + 1, missions().size());
  }
  if (mission_.index != index) mission_ = prepare_mission(*world_, missions(), index);
}

void Simulation::start_mission(uint32_t index, const CarSpec& spec) {
  load_mission(index);
  const MissionSpec& wanted = mission_.spec;
  const GridPlace place = grid_place(mission_, 0);
  spec_ = spec;
  SimState start{
      .car =
          car_at(spec, course_pose(*world_, mission_.course.points[place.point], place.offset_m)),
      .weather = weather_at_start({.hour = wanted.hour, .rain = wanted.rain}, world_->file.seed),
      .mission = line_up(*world_, mission_, spec)};
  if (wanted.kind == MissionKind::NightRun) {
    start.car.damage.panels[index_of(Panel::LeftHeadlamp)].condition = Condition::Gone;
    start.car.damage.panels[index_of(Panel::RightHeadlamp)].condition = Condition::Loose;
  }
  events_.clear();
  restore(start);
  traffic_.populate(road_user(), wanted.traffic, 90);
}

void Simulation::leave_mission() {
  if (!state_.mission.is_on()) return;
  state_.mission = {};
  traffic_.bring_all_out();
  rebuild_physics();
}

void Simulation::list_users_round(size_t car, std::vector<RoadUser>& users) const {
  const auto car_of = [this](size_t i) -> const CarState& {
    return i == 0 ? state_.car : state_.mission.rivals[i - 1].car;
  };
  list_traffic_near(traffic_, car_of(car).body.pose.position, users);
  for (size_t other = 0; other <= state_.mission.rival_count; ++other) {
    if (other != car) users.push_back(road_user_of(spec_, car_of(other)));
  }
}

// Where the way is marked, or the car has kept to the shortest one anyway.
std::optional<Pose> Simulation::place_on_course() {
  MissionState& state = state_.mission;
  if (state.phase != Phase::Running) return std::nullopt;
  const Course& course = mission_.course;
  const Vec3 position = state_.car.body.pose.position;
  if (has_strayed(state, mission_, position)) return std::nullopt;
  const uint32_t gate = course.gates[first_gate_left(state, mission_)];
  const uint32_t last = gate - std::min(gate, 2U);
  list_users_round(0, users_);
  const GridPlace place = find_room(course, std::min(state.point, last), last, users_);
  state.point = place.point;
  return course_pose(*world_, course.points[place.point], place.offset_m);
}

void Simulation::drive_rivals() {
  MissionState& state = state_.mission;
  const Course& course = mission_.course;
  rival_loads_.clear();
  for (size_t i = 0; i < state.rival_count; ++i) {
    Rival& rival = state.rivals[i];
    Controls controls;
    if (state.phase != Phase::Countdown) {
      const RaceView view =
          view_of_rival(state, mission_, i, spec_, state_.car, state_.weather.soak);
      if ((state_.step + steps_per_plan - 2 * i - 1) % steps_per_plan == 0) {
        list_users_round(i + 1, users_);
        plan_race(rival.driver, view, users_);
      }
      controls = race(rival.driver, view);
    }
    if (controls.reset) {
      list_users_round(i + 1, users_);
      const GridPlace place = find_room(course, rival.driver.point,
                                        static_cast<uint32_t>(course.points.size()) - 1, users_);
      const Damage damage = rival.car.damage;
      rival.car = car_at(spec_, course_pose(*world_, course.points[place.point], place.offset_m));
      rival.car.damage = damage;
      rival.driver = {.point = place.point};
      rebuild_physics();
    }
    if (rival.driver.point >= course.gates.back()) rival.has_finished = 1;
    rivals_before_[i] = rival.car;
    rival_loads_.push_back(step_car(rival.car, spec_, controls,
                                    {&world_->ground, &physics_, state_.weather.soak}, step_s));
  }
}

// They dent and lose power as the player's car does, but keep their panels.
bool Simulation::read_back_rivals() {
  bool folded = false;
  const size_t heard = events_.size();
  for (size_t i = 0; i < state_.mission.rival_count; ++i) {
    CarState& car = state_.mission.rivals[i].car;
    const size_t body = first_rival_body() + i;
    car.body = physics_.state(body);
    touches_.clear();
    for (Touch touch : physics_.touches()) {
      if (std::exchange(touch.body, 0) == body) touches_.push_back(touch);
    }
    if (touches_.empty()) continue;
    folded |= suffer_touches(car, spec_, rivals_before_[i].body, touches_, step_s, events_);
  }
  events_.resize(heard);
  return folded;
}

void Simulation::judge_mission(const Controls& controls, const BodyState& before) {
  Conduct conduct{&state_.car, &before, &controls};
  for (const Touch& touch : physics_.touches()) {
    if (touch.body == 0 && touch.other >= first_rival_body() && touch.other < met_ground) {
      conduct.rammed_m_s += touch.impulse_n_s / spec_.mass_kg;
    }
  }
  judge(state_.mission, mission_, conduct, events_);
}

void Simulation::pick_up_collectibles() {
  const Vec3 car = state_.car.body.pose.position;
  const std::span<const Vec3> collectibles = world_->file.pastimes->collectibles;
  for (size_t i = 0; i < collectibles.size(); ++i) {
    if (length_squared(on_map(collectibles[i] - car)) > square(collectible_reach_m) ||
        state_.finds.has(i))
      continue;
    const Vec3 place = collectible_place(world_->ground, collectibles[i]);
    if (distance(place, car) > collectible_reach_m) continue;
    state_.finds.add(i);
    events_.push_back(
        {.kind = EventKind::Find, .position = place, .collectible = static_cast<uint32_t>(i)});
  }
}

}  // namespace lowbeam
