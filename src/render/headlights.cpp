#include "render/headlights.hpp"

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

}  // namespace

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
      .depth = {depth.x, depth.y * tangent, 0, 0}};
}

}  // namespace lowbeam
