#include "sim/traffic/traffic.hpp"

#include <algorithm>
#include <utility>

namespace lowbeam {
namespace {

constexpr float wreck_cleared_beyond_m = 380;

LaneGraph graph_for(const World& world) {
  return world.file.traffic.cars > 0 ? LaneGraph(world.roads()) : LaneGraph();
}

// With square roots alone, since it is done for every car in sight in every frame.
Quat rotation_of(const Spot& spot) {
  const Vec2 heading = normalize(on_map(spot.forward));
  const Quat yaw =
      heading.y > 0 ? Quat{1 + heading.y, 0, heading.x, 0} : Quat{heading.x, 0, 1 - heading.y, 0};
  return normalize(yaw * Quat{1, -spot.forward.y / 2, 0, spot.bank / 2});
}

Rectangle moved_on(const RoadUser& user) {
  return {user.footprint.centre + user.velocity * (2 * step_s), user.footprint.forward,
          user.footprint.half_m};
}

int indicator_of(const LaneGraph& graph, const TrafficCar& car) {
  constexpr float warning_m = 35;
  const auto side_of = [](float leftward) { return leftward > 0 ? 1 : -1; };
  if (car.sidestep.exists()) {
    return side_of(car.along_m < car.sidestep.out_m ? car.sidestep.shift_m : -car.sidestep.shift_m);
  }
  if (car.turn != no_index) return car.along_m < -4 ? graph.turns()[car.turn].side : 0;
  const bool is_near_end = graph.lanes()[car.lane].path.length_m - car.along_m < warning_m;
  return is_near_end && car.next_turn != no_index ? graph.turns()[car.next_turn].side : 0;
}

TrafficSnapshot describe_driven(const Fleet& fleet, uint32_t index, float ago_s) {
  constexpr float fade_in_s = 2;
  const TrafficCar& car = fleet.car(index);
  const Motion motion = fleet.motion(index, -ago_s);
  const bool is_near = car.remove == Remove::Near;
  const Spot spot = is_near || car.sidestep.exists() ? fleet.stance(car, motion.along_m)
                                                     : fleet.spot(car, motion.along_m);
  TrafficSnapshot seen{
      .id = index,
      .pose = {spot.position, rotation_of(spot)},
      .velocity = spot.forward * motion.speed_m_s,
      .style = static_cast<uint8_t>(fleet.traits(index).style),
      .presence = car.placed_step == 0
                      ? 1
                      : saturate(ratio(fleet.now - car.placed_step, fade_in_s / step_s)),
      .braking = car.accel_m_s2 < -0.6f || (motion.speed_m_s < 0.5f && car.accel_m_s2 < 0.3f)};
  seen.is_underground = fleet.graph().lanes()[car.lane].has_tunnel;
  if (!is_near) return seen;
  const float front_m = motion.along_m + half_wheelbase_m;
  const auto point_at = [&](float along_m) {
    const Spot on_path = fleet.spot(car, along_m);
    return on_map(on_path.position) +
           left_of(on_map(spot.forward)) * car.sidestep.offset_m(along_m);
  };
  seen.steer_rad =
      dot(point_at(front_m + 1) - point_at(front_m - 1), left_of(on_map(spot.forward))) * 0.8f;
  seen.rolled_m = car.odometer_m + motion.along_m - car.along_m;
  seen.indicator = indicator_of(fleet.graph(), car);
  seen.honking = fleet.now < car.honk_step;
  return seen;
}

}  // namespace

RoadUser road_user_of(const BodyState& body, Vec3 half_m) {
  const std::array axes{body.pose.left() * half_m.x, body.pose.up() * half_m.y,
                        body.pose.forward() * half_m.z};
  const auto reach = [&](Vec3 direction) {
    return std::abs(dot(axes[0], direction)) + std::abs(dot(axes[1], direction)) +
           std::abs(dot(axes[2], direction));
  };
  const Vec2 heading = normalize(on_map(axes[2]) + Vec2{1e-4f, 0});
  return {{on_map(body.pose.position),
           heading,
           {reach(at_height(left_of(heading), 0)), reach(at_height(heading, 0))}},
          body.pose.position.y - reach(up_axis),
          on_map(body.velocity)};
}

Traffic::Traffic(const World& world, TrafficState& state, LooseBodies& loose)
    : state_(&state),
      loose_(&loose),
      seed_(world.file.seed),
      graph_(graph_for(world)),
      population_(graph_, world.file.traffic.cars),
      fleet_(graph_, state, world.file.seed) {
  users_.reserve(1 + max_wrecks);
  due_.reserve(population_.cars());
}

void Traffic::populate(const RoadUser& player, float share, float clear_m) {
  state_->random = {scramble(seed_)};
  state_->cars.assign(static_cast<size_t>(share * static_cast<float>(population_.cars())), {});
  read_state(0);
  population_.scatter(fleet_, player.footprint.centre, clear_m);
  list_users(player);
  for (uint32_t i = 0; i < fleet_.size(); ++i) {
    if (fleet_.car(i).lane != no_index) Driver(fleet_, i, users_).think();
  }
}

void Traffic::bring_all_out() {
  state_->cars.resize(population_.cars());
  fleet_.read_state();
}

void Traffic::read_state(uint32_t step) {
  fleet_.now = step;
  fleet_.read_state();
}

void Traffic::list_users(const RoadUser& player) {
  if (!player.is_standing()) state_->player_moved_step = fleet_.now;
  users_.assign(1, player);
  users_.front().waited_s = ratio(fleet_.now - state_->player_moved_step, steps_per_second);
  for (const LooseBody& body : loose_->slots) {
    if (body.kind == Loose::Traffic) users_.push_back(road_user_of(body.state, body.half_m));
  }
}

void Traffic::remove_wreck(uint32_t car) {
  loose_->remove(Loose::Traffic, car);
  fleet_.car(car).wrecked = 0;
}

void Traffic::clear_far_wrecks() {
  for (const LooseBody& body : loose_->slots) {
    if (body.kind == Loose::Traffic &&
        distance(on_map(body.state.pose.position), users_.front().footprint.centre) >
            wreck_cleared_beyond_m) {
      remove_wreck(body.id);
    }
  }
}

void Traffic::wreck(uint32_t car) {
  constexpr float kg_per_m3 = 118;
  if (std::cmp_equal(std::ranges::count(loose_->slots, Loose::Traffic, &LooseBody::kind),
                     max_wrecks)) {
    remove_wreck(std::ranges::max_element(loose_->slots, {}, [&](const LooseBody& body) {
                   const Vec2 offset =
                       on_map(body.state.pose.position) - users_.front().footprint.centre;
                   return body.kind == Loose::Traffic ? length_squared(offset) : -1;
                 })->id);
  }
  const Motion motion = fleet_.motion(car);
  const Spot stance = fleet_.stance(fleet_.car(car), motion.along_m);
  const BodySpec size = usual_body(fleet_.traits(car).style);
  // The box stops short of the roof, which keeps its centre of mass low.
  const Vec3 half_m = Vec3{size.width_m, 0.85f * size.height_m, size.length_m} / 2.0f;
  const Pose pose = Pose{stance.position, rotation_of(stance)}.to_world(Pose{up_axis * half_m.y});
  const float odometer_m = fleet_.car(car).odometer_m;
  fleet_.take_off_road(car);
  ++state_->cars_hit;
  fleet_.car(car) = {.odometer_m = odometer_m, .wrecked = 1};
  loose_->add({.kind = Loose::Traffic,
               .id = car,
               .half_m = half_m,
               .mass_kg = kg_per_m3 * size.width_m * size.height_m * size.length_m,
               .state = {pose, stance.forward * motion.speed_m_s},
               .born_step = fleet_.now});
}

// A car becomes a body just before it is touched, so that the physics has the whole of the blow.
void Traffic::wreck_those_hit() {
  constexpr float reach_m = 10;  // of two cars, and of what one can move between thoughts
  due_.assign(fleet_.near_cars().begin(), fleet_.near_cars().end());
  for (const RoadUser& user : users_) {
    if (&user != users_.data() && user.is_standing()) continue;
    for (const uint32_t i : due_) {
      const TrafficCar& car = fleet_.car(i);
      if (length_squared(car.spot - user.footprint.centre) > square(reach_m) ||
          car.lane == no_index) {
        continue;
      }
      const RoadUser other = fleet_.road_user(i);
      if (std::abs(other.height_m - user.height_m) < 1.6f &&
          moved_on(other).overlaps(moved_on(user))) {
        wreck(i);
      }
    }
  }
}

void Traffic::step(const RoadUser& player, std::span<const RoadUser> rivals) {
  if (fleet_.size() == 0) {
    ++fleet_.now;
    return;
  }
  list_users(player);
  users_.insert(users_.end(), rivals.begin(), rivals.end());
  const uint32_t now = fleet_.now;
  due_.clear();
  for (const uint32_t i : fleet_.near_cars()) {
    if (i % near_interval_steps == now % near_interval_steps) due_.push_back(i);
  }
  for (uint32_t i = now % far_interval_steps; i < fleet_.size(); i += far_interval_steps) {
    if (fleet_.car(i).remove != Remove::Near && fleet_.car(i).lane != no_index) due_.push_back(i);
  }
  for (const uint32_t i : due_) Driver(fleet_, i, users_).think();
  population_.replenish(fleet_, player, state_->wanted_in_district);
  if (users_.size() > 1) clear_far_wrecks();
  wreck_those_hit();
  ++fleet_.now;
}

bool Traffic::has_room_for(const Pose& frame) const {
  const Rectangle wanted{on_map(frame.position), normalize(on_map(frame.forward())),
                         largest_half_m + Vec2{0, 1}};
  const auto is_taken_by = [&](const RoadUser& other) {
    Rectangle reach = other.footprint;
    const float stopping_m = length_squared(other.velocity) / 10;
    reach.centre += reach.forward * (stopping_m / 2);
    reach.half_m.y += stopping_m / 2;
    return other.is_level_with(frame.position) && reach.overlaps(wanted);
  };
  for (uint32_t i = 0; i < fleet_.size(); ++i) {
    const TrafficCar& car = fleet_.car(i);
    if (car.lane == no_index || distance(car.spot, wanted.centre) > near_m) continue;
    const bool is_jam_ahead = fleet_.waited_s(car) > jammed_s &&
                              dot(car.spot - wanted.centre, wanted.forward) > 0 &&
                              distance(car.spot, wanted.centre) < 25;
    if (is_jam_ahead || is_taken_by(fleet_.road_user(i))) return false;
  }
  return !is_wreck_ahead_of(frame);
}

bool Traffic::is_wreck_ahead_of(const Pose& frame) const {
  const Vec2 heading = normalize(on_map(frame.forward()));
  const Rectangle way{on_map(frame.position) + heading * 8.0f, heading, {1.4f, 12}};
  return std::ranges::any_of(loose_->slots, [&](const LooseBody& body) {
    if (body.kind != Loose::Traffic) return false;
    const RoadUser wreck = road_user_of(body.state, body.half_m);
    return wreck.is_level_with(frame.position) && wreck.footprint.overlaps(way);
  });
}

void Traffic::describe(const Pose& camera, float ago_s, std::vector<TrafficSnapshot>& cars) const {
  cars.clear();
  cars.reserve(fleet_.size());
  const Vec2 facing = on_map(camera.forward());
  for (const uint32_t i : fleet_.district_cars()) {
    const TrafficCar& car = fleet_.car(i);
    const Vec2 offset = car.spot - on_map(camera.position);
    if (car.remove == Remove::Near ||
        dot(offset, facing) > 0.4f * length(offset) * length_squared(facing)) {
      cars.push_back(describe_driven(fleet_, i, ago_s));
    }
  }
  for (const LooseBody& body : loose_->slots) {
    if (body.kind != Loose::Traffic) continue;
    cars.push_back({.id = body.id,
                    .pose = body.pose_before(ago_s).to_world(Pose{up_axis * -body.half_m.y}),
                    .velocity = body.state.velocity,
                    .style = static_cast<uint8_t>(fleet_.traits(body.id).style),
                    .rolled_m = fleet_.car(body.id).odometer_m,
                    .braking = !body.is_asleep(),
                    .wrecked = true});
  }
}

}  // namespace lowbeam
