#include "sim/simulation.hpp"

#include <type_traits>

#include "core/error.hpp"
#include "core/random.hpp"

namespace lowbeam {
namespace {

HullId add_car_hull(RigidWorld& physics, const CarSpec& spec) {
  std::vector<Vec3> points;
  for (const Vec3 left : spec.shape.hull) {
    points.push_back(left - spec.centre_of_mass);
    points.push_back(left * Vec3{-1, 1, 1} - spec.centre_of_mass);
  }
  return physics.add_hull(points);
}

}  // namespace

uint64_t SimState::hash() const {
  static_assert(std::is_trivially_copyable_v<SimState> && alignof(SimState) == 4);
  return hash_bytes(std::as_bytes(std::span(this, 1)));
}

Pose lane_pose(const World& world, uint32_t sample, int direction) {
  const RoadSample& road = world.roads().samples()[sample];
  const Vec2 heading = road.forward * static_cast<float>(direction);
  const Vec2 spot = road.position - left_of(heading) * (world.file.road_style.asphalt_width_m / 4);
  const float height_m = world.ground.height(spot);
  const Quat level = turn_about(up_axis, yaw_of(heading));
  const Vec3 up = conjugate(level) * world.ground.normal(spot, height_m);
  return {at_height(spot, height_m), level * turn_about(left_axis, exact::atan2(up.z, up.y)) *
                                         turn_about(forward_axis, -exact::asin(up.x))};
}

Simulation::Simulation(const World& world, const CarSpec& spec, const Outlook& outlook)
    : world_(&world),
      spec_(spec),
      physics_([&world](Vec2 point) { return world.ground.height(point); }),
      scenery_(world, physics_),
      car_hull_(add_car_hull(physics_, spec)) {
  restore({.car = car_at(spec, lane_pose(world, world.roads().sample_at(world.file.spawn), 1)),
           .weather = weather_at_start(outlook, world.file.seed)});
}

void Simulation::restore(const SimState& keyframe) {
  LB_ASSERT(keyframe.is_keyframe());
  state_ = keyframe;
  rebuild_physics();
}

// Takes in every obstacle that the car could reach before the next keyframe.
void Simulation::rebuild_physics() {
  constexpr float standing_reach_m = 12;  // the car, its acceleration, and the camera behind it
  const BodyState& body = state_.car.body;
  const float reach_m = standing_reach_m + length(body.velocity) * steps_per_keyframe * step_s;
  const Body car{car_hull_, spec_.mass_kg, spec_.inertia_kg_m2, body};
  physics_.rebuild({&car, 1}, scenery_.near(on_map(body.pose.position), reach_m));
}

void Simulation::reset_to_road() {
  const Pose& pose = state_.car.body.pose;
  const uint32_t sample = world_->roads().nearest_sample(on_map(pose.position));
  const bool against = dot(on_map(pose.forward()), world_->roads().samples()[sample].forward) < 0;
  state_.car = car_at(spec_, lane_pose(*world_, sample, against ? -1 : 1));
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
  if (physics_.blow_m_s(0) > impact_m_s) {
    if (tally.steps_since_blow > same_impact_steps) ++tally.impacts;
    tally.steps_since_blow = 0;
  }
}

void Simulation::step(const Controls& controls) {
  events_.clear();
  if (controls.reset) reset_to_road();
  step_weather(state_.weather, step_s);
  const Vec3 start = state_.car.body.pose.position;
  const Load load = step_car(state_.car, spec_, controls,
                             {&world_->ground, &physics_, state_.weather.soak}, step_s);
  physics_.step(step_s, {&load, 1});
  state_.car.body = physics_.state(0);
  update_tally(state_.car.body.pose.position - start);
  ++state_.step;
  if (state_.is_keyframe()) rebuild_physics();
}

}  // namespace lowbeam
