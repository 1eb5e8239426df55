#include "render/headlights.hpp"

#include "core/random.hpp"

namespace lowbeam {
namespace {

struct Beam {
  float candela;  // each lamp
  float range_m;
  float half_angle_rad;
  Vec2 target_m;  // ahead of the car and above the road
  float above_horizon;
  float band_gain;
};

constexpr Beam dipped{1250, 120, 0.52f, {19, -1.4f}, 0.25f, 2.0f};
constexpr Beam high{2900, 200, 0.42f, {42, 0.2f}, 0.8f, 1.8f};
constexpr float fill_candela = 200;
constexpr float fill_half_angle_rad = 1.12f;
constexpr float shadow_near_m = 0.9f;

// How far a lamp's panel has tipped its beam down, as a tangent.
float droop_of(const CarSnapshot& car, Panel panel) {
  const PanelSnapshot& lamp = car.panel(panel);
  if (lamp.condition != Condition::Loose) return 0;
  return std::clamp(-lamp.pose.forward().y, 0.1f, 0.3f);
}

}  // namespace

Vec3 dented(const CarSnapshot& car, Vec3 at_rest) {
  Vec3 point = at_rest;
  for (const Dent& dent : car.dents) point += dent.push_at(at_rest);
  return point;
}

float lamp_share(const Snapshot& moment, Panel panel) {
  const Condition condition = moment.car.panel(panel).condition;
  if (condition != Condition::Loose) return condition == Condition::Sound ? 1 : 0;
  if (!moment.weather.flickers) return 0.65f;
  // A bad contact comes in fits, with steady light between them.
  const auto chance = [&](double per_second) {
    const auto beat = static_cast<uint32_t>(moment.time_s * per_second);
    return unit_from_hash(hash_pair(static_cast<uint32_t>(panel), beat));
  };
  return chance(1.7) < 0.5f ? mix(0.1f, 0.9f, chance(14)) : 0.85f;
}

void aim_headlights(const CarShape& shape, Sight& sight, Uniforms& uniforms) {
  const CarSnapshot& car = sight.moment->car;
  const Beam& beam = car.high_beam ? high : dipped;
  const Vec3 between = shape.headlamp * Vec3{0, 1, 1};
  const Vec3 aim = Vec3{0, beam.target_m.y, beam.target_m.x} - between;
  const Pose pose = car.pose.to_world(Pose{between, facing(aim)});
  const float tangent = exact::tan(beam.half_angle_rad);

  Vec2 depth{0};
  for (size_t lamp = 0; lamp < 2; ++lamp) {
    const Vec3 offset = left_axis * (lamp == 0 ? shape.headlamp.x : -shape.headlamp.x);
    const Frustum cone(pose.to_world(Pose{offset}), Vec2{tangent}, beam.range_m);
    uniforms.projections[lamp].matrix = cone.projection(sight.eye, shadow_near_m);
    depth = cone.depth_terms(shadow_near_m);
  }
  const Pose apex = pose.to_world(Pose{forward_axis * (-shape.headlamp.x / tangent)});
  sight.beams = Frustum(apex, Vec2{tangent},
                        sight.headlamps() > 0 ? std::min(beam.range_m * 0.8f, sight.fog_end_m) : 0);

  uniforms.frame.beams = {
      .origin = {pose.position - sight.eye, shape.headlamp.x},
      .left = {pose.left(), tangent / exact::tan(fill_half_angle_rad)},
      .up = {pose.up(), fill_candela / beam.candela},
      .forward = {pose.forward(), 1 / tangent},
      .colour = {headlamp_colour * (beam.candela * sight.headlamps() * sight.lamp_strength),
                 1 / square(beam.range_m)},
      .pattern = {-aim.y / aim.z / tangent, beam.above_horizon, beam.band_gain,
                  std::sqrt(dipped.candela / beam.candela)},
      .depth = {depth.x, depth.y * tangent, 0, 0},
      .lamps = {lamp_share(*sight.moment, Panel::LeftHeadlamp),
                lamp_share(*sight.moment, Panel::RightHeadlamp),
                droop_of(car, Panel::LeftHeadlamp) / tangent,
                droop_of(car, Panel::RightHeadlamp) / tangent}};
}

}  // namespace lowbeam
