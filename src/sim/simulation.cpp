#include "sim/simulation.hpp"

#include <cstddef>

#include "core/error.hpp"
#include "core/random.hpp"
#include "sim/crash.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

// Before the next keyframe.
float travel_m(const BodyState& body) {
  return length(body.velocity) * steps_per_keyframe * step_s;
}

bool is_sunk(const World& world, Vec3 point) {
  return point.y < water_level_m - 0.5f && world.ground.zones().water.contains(on_map(point)) &&
         footing_at(world.ground, point).level == Level::Ground;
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
  const Vec3 centre = world.roads().lane_centre(where.place, where.direction, where.lane);
  const Footing footing = footing_at(world.ground, centre);
  const Quat level = turn_about(up_axis, yaw_of(heading));
  const Vec3 up = conjugate(level) * footing.normal;
  return {at_height(on_map(centre), footing.height_m),
          level * turn_about(left_axis, exact::atan2(up.z, up.y)) *
              turn_about(forward_axis, -exact::asin(up.x))};
}

Simulation::Simulation(const World& world, const CarSpec& spec, const Outlook& outlook)
    : world_(&world),
      spec_(spec),
      physics_({[&world](Vec3 point) { return footing_height(world.ground, point); },
                [&world](Vec3 point) { return footing_at(world.ground, point).normal; }}),
      scenery_(world, physics_),
      props_(world),
      traffic_(world, state_.traffic, state_.loose) {
  restore({.car = car_at(spec, lane_pose(world, {world.file.spawn})),
           .weather = weather_at_start(outlook, world.file.seed)});
  traffic_.populate(road_user());
}

RoadUser Simulation::road_user() const {
  Vec3 low{0};
  Vec3 high{0};
  for (const Vec3 left : spec_.shape.hull) {
    low = glm::min(low, left * Vec3{-1, 1, 1});
    high = glm::max(high, left);
  }
  BodyState box = state_.car.body;
  box.pose.position = box.pose.to_world((low + high) / 2.0f - spec_.centre_of_mass);
  return road_user_of(box, (high - low) / 2.0f);
}

void Simulation::restore(const SimState& keyframe) {
  LB_ASSERT(keyframe.is_keyframe());
  state_ = keyframe;
  traffic_.read_state(state_.step);
  rebuild_physics();
}

void Simulation::change_car(const CarSpec& spec) {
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
    for (const Obstacle& obstacle : scenery_.near(spot, own_reach_m)) {
      const auto same = [&](const Obstacle& other) {
        return other.pose.position == obstacle.pose.position && other.half_m == obstacle.half_m;
      };
      if (std::ranges::none_of(obstacles_, same)) obstacles_.push_back(obstacle);
    }
  }
  physics_.rebuild(bodies_, obstacles_);
}

void Simulation::reset_to_road() {
  const Pose& pose = state_.car.body.pose;
  const Damage damage = state_.car.damage;
  const LanePlace nearest = nearest_lane(world_->roads(), pose.position, on_map(pose.forward()));
  state_.car = car_at(spec_, find_gap(*world_, traffic_, nearest));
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
                          std::ranges::any_of(world_->sites, holds_car);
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

void Simulation::step(const Controls& controls) {
  events_.clear();
  if (controls.reset || is_sunk(*world_, state_.car.body.pose.position)) reset_to_road();
  step_weather(state_.weather, step_s);
  traffic_.step(road_user());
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
  const bool folded = suffer_touches(car, spec_, before, physics_.touches(), step_s, events_);
  shed_panels(car, spec_, before, state_.step, state_.loose, events_);
  state_.loose.lift_newborn(state_.step, world_->ground);
  repair_at_station();
  ++state_.step;
  if (folded || state_.is_keyframe()) rebuild_physics();
  // A row of tiles made at one keyframe would make that frame late.
  if (state_.step % 6 == 3) {
    const Vec2 ahead_m = on_map(car.body.velocity) * (step_s * steps_per_keyframe);
    scenery_.prepare(on_map(car.body.pose.position) + ahead_m, 20 + length(ahead_m));
  }
}

}  // namespace lowbeam
