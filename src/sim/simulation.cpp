#include "sim/simulation.hpp"

#include <cstddef>

#include "core/error.hpp"
#include "core/random.hpp"
#include "sim/crash.hpp"
#include "sim/mission/rivals.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

// Before the next keyframe.
float travel_m(const BodyState& body) {
  return length(body.velocity) * steps_per_keyframe * step_s;
}

// On along the lane, or else back the other way, to a place that the traffic leaves free.
Pose find_gap(const World& world, const Traffic& traffic, const LanePlace& nearest) {
  constexpr int strides = 40;
  const bool is_two_way = !world.roads().roads()[nearest.place.road].profile.is_one_way();
  for (int i = 0; i < 2 * strides; ++i) {
    const int onward = i < strides ? nearest.direction : -nearest.direction;
    LanePlace where = nearest;
    where.place.at_m += static_cast<float>(3 * (i % strides) * onward);
    if (i >= strides && is_two_way) where = {where.place, onward};
    if (const Pose pose = lane_pose(world, where); traffic.has_room_for(pose)) return pose;
  }
  return lane_pose(world, nearest);
}

}  // namespace

uint64_t SimState::hash() const {
  constexpr size_t plain_bytes = offsetof(SimState, tally) + sizeof(Tally);
  static_assert(offsetof(SimState, traffic) - plain_bytes < alignof(TrafficState));
  return traffic.hash(hash_bytes(std::as_bytes(std::span(this, 1)).first(plain_bytes)));
}

Pose lane_pose(const World& world, const LanePlace& where) {
  const Vec2 heading = world.roads().at(where.place).forward * static_cast<float>(where.direction);
  return pose_on(world.ground, world.roads().lane_centre(where.place, where.direction, where.lane),
                 heading);
}

Simulation::Simulation(const World& world, const CarSpec& spec, const Outlook& outlook)
    : world_(&world),
      spec_(spec),
      physics_({[&world](Vec3 point) { return footing_height(world.ground, point); },
                [&world](Vec3 point) { return footing_at(world.ground, point).normal; }}),
      scenery_(world, physics_),
      props_(world),
      traffic_(world, state_.traffic, state_.loose) {
  restart(spec, outlook);
}

void Simulation::restart(const CarSpec& spec, const Outlook& outlook) {
  spec_ = spec;
  events_.clear();
  restore({.car = car_at(spec, lane_pose(*world_, {world_->file.spawn})),
           .weather = weather_at_start(outlook, world_->file.seed)});
  traffic_.populate(road_user());
}

RoadUser Simulation::road_user() const { return road_user_of(spec_, state_.car); }

void Simulation::restore(const SimState& keyframe) {
  LB_ASSERT(keyframe.is_keyframe());
  if (keyframe.mission.is_on()) load_mission(keyframe.mission.index);
  state_ = keyframe;
  std::ranges::transform(state_.mission.field(), rivals_before_.begin(), &Rival::car);
  traffic_.read_state(state_.step);
  rebuild_physics();
}

void Simulation::change_car(const CarSpec& spec) {
  leave_mission();
  const uint32_t resets = state_.tally.resets;
  spec_ = spec;
  state_.car.damage = {};
  reset_to_road();
  state_.tally.resets = resets;
}

// Takes in every obstacle that a body could reach before the next keyframe.
void Simulation::rebuild_physics() {
  constexpr float standing_reach_m = 15;  // the car, its acceleration, and the camera behind it
  const CarState& car = state_.car;
  const auto corners = corners_of(spec_, car.damage);
  const float radius_m =
      length(std::ranges::max(corners, {}, [](Vec3 corner) { return length_squared(corner); }));
  const Vec3 centre = car.body.pose.position;
  const float reach_m = standing_reach_m + travel_m(car.body);
  bodies_ = {{corners, spec_.mass_kg - car.damage.lost_mass_kg(), spec_.inertia_kg_m2, car.body}};
  awake_.choose(state_.loose, centre, radius_m, radius_m + 2 + travel_m(car.body), bodies_);

  const std::span near_car = scenery_.near(on_map(centre), reach_m);
  obstacles_.assign(near_car.begin(), near_car.end());
  for (const size_t slot : awake_.slots()) {
    const LooseBody& body = state_.loose.slots[slot];
    const Vec2 spot = on_map(body.state.pose.position);
    const float own_reach_m = length(body.half_m) + 1 + travel_m(body.state);
    if (distance(spot, on_map(centre)) + own_reach_m < reach_m) continue;
    gather_obstacles(spot, own_reach_m);
  }
  std::array<HullCorners, max_rivals> hulls;
  for (size_t i = 0; i < state_.mission.rival_count; ++i) {
    const CarState& rival = state_.mission.rivals[i].car;
    hulls[i] = corners_of(spec_, rival.damage);
    bodies_.push_back({hulls[i], spec_.mass_kg, spec_.inertia_kg_m2, rival.body});
    gather_obstacles(on_map(rival.body.pose.position), radius_m + 3 + travel_m(rival.body));
  }
  physics_.rebuild(bodies_, obstacles_);
}

void Simulation::gather_obstacles(Vec2 spot, float reach_m) {
  for (const Obstacle& obstacle : scenery_.near(spot, reach_m)) {
    const auto same = [&](const Obstacle& other) {
      return other.pose.position == obstacle.pose.position && other.half_m == obstacle.half_m;
    };
    if (std::ranges::none_of(obstacles_, same)) obstacles_.push_back(obstacle);
  }
}

void Simulation::reset_to_road() {
  const Pose& pose = state_.car.body.pose;
  const Damage damage = state_.car.damage;
  const LanePlace nearest = nearest_lane(world_->roads(), pose.position, on_map(pose.forward()));
  const std::optional<Pose> on_course = place_on_course();
  state_.car = car_at(spec_, on_course ? *on_course : find_gap(*world_, traffic_, nearest));
  state_.car.damage = damage;
  refit_wheels(state_.car.damage);
  clear_refitted(state_.car.damage, state_.loose);
  ++state_.tally.resets;
  rebuild_physics();
}

void Simulation::update_tally(Vec3 moved_m) {
  constexpr float impact_m_s = 0.4f;
  constexpr uint32_t same_impact_steps = steps_per_second / 2;
  Tally& tally = state_.tally;
  tally.part_metre += length(moved_m);
  tally.whole_metres += static_cast<uint32_t>(tally.part_metre);
  tally.part_metre -= std::floor(tally.part_metre);
  if (state_.car.wheels_on_asphalt < 4) ++tally.off_road_steps;
  ++tally.steps_since_blow;
  float impulse_n_s = 0;
  for (const Touch& touch : physics_.touches()) {
    if (touch.body == 0 && touch.other >= met_ground) impulse_n_s += touch.impulse_n_s;
  }
  if (impulse_n_s > impact_m_s * spec_.mass_kg) {
    if (tally.steps_since_blow > same_impact_steps) ++tally.impacts;
    tally.steps_since_blow = 0;
  }
}

void Simulation::repair_at_station() {
  constexpr float bay_radius_m = 9;
  constexpr uint32_t repair_steps = steps_per_second;
  CarState& car = state_.car;
  const auto holds_car = [&](const Site& site) {
    return site.service_bay && distance(*site.service_bay, car.body.pose.position) < bay_radius_m;
  };
  const bool in_service = length(car.body.velocity) < 2 && !car.damage.is_unharmed() &&
                          !state_.mission.is_on() && std::ranges::any_of(world_->sites, holds_car);
  state_.steps_in_service = in_service ? state_.steps_in_service + 1 : 0;
  if (state_.steps_in_service < repair_steps) return;
  car.damage = {};
  clear_refitted(car.damage, state_.loose);
  events_.push_back({EventKind::Repair, car.body.pose.position});
}

void Simulation::move_bodies(const Load& car_load) {
  constexpr float clatter_m_s = 1;
  if (!awake_.are_from(state_.loose)) rebuild_physics();
  loads_ = {car_load};
  awake_.add_loads(state_.loose, loads_);
  loads_.insert(loads_.end(), rival_loads_.begin(), rival_loads_.end());
  physics_.step(step_s, loads_);
  state_.car.body = physics_.state(0);
  awake_.read_back(physics_, state_.loose);
  size_t last_heard = 0;
  for (const Touch& touch : physics_.touches()) {
    if (touch.body == 0 || touch.body == last_heard || touch.closing_m_s < clatter_m_s) continue;
    last_heard = touch.body;
    events_.push_back(
        {EventKind::Clatter, touch.point, physics_.state(touch.body).velocity, touch.closing_m_s});
  }
}

void Simulation::step(const Controls& wanted) {
  // With no pedal down, a car holds itself still.
  const Controls controls =
      state_.mission.phase == Phase::Countdown
          ? Controls{.steer = wanted.steer, .high_beam = wanted.high_beam, .horn = wanted.horn}
          : wanted;
  events_.clear();
  if (controls.reset || is_sunk(world_->ground, state_.car.body.pose.position)) reset_to_road();
  step_weather(state_.weather, step_s);
  users_.clear();
  for (const Rival& rival : state_.mission.field())
    users_.push_back(road_user_of(spec_, rival.car));
  traffic_.step(road_user(), users_);
  drive_rivals();
  CarState& car = state_.car;
  const BodyState before = car.body;
  props_.knock_over(spec_, before, state_.step, step_s, state_.loose);
  const int32_t gear_before = car.drivetrain.gear;
  move_bodies(
      step_car(car, spec_, controls, {&world_->ground, &physics_, state_.weather.soak}, step_s));
  if (car.drivetrain.gear != gear_before) {
    events_.push_back({EventKind::GearShift, car.body.pose.position, car.body.velocity});
  }
  update_tally(car.body.pose.position - before.pose.position);
  bool folded = read_back_rivals();
  folded |= suffer_touches(car, spec_, before, physics_.touches(), step_s, events_);
  shed_panels(car, spec_, before, state_.step, state_.loose, events_);
  state_.loose.lift_newborn(state_.step, world_->ground);
  repair_at_station();
  if (state_.mission.is_on()) judge_mission(controls, before);
  pick_up_collectibles();
  ++state_.step;
  if (folded || state_.is_keyframe()) rebuild_physics();
  // A row of tiles made at one keyframe would make that frame late.
  if (state_.step % 6 == 3) {
    const Vec2 ahead_m = on_map(car.body.velocity) * (step_s * steps_per_keyframe);
    scenery_.prepare(on_map(car.body.pose.position) + ahead_m, 20 + length(ahead_m));
  }
}

}  // namespace lowbeam
