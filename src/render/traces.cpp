#include "render/traces.hpp"

#include "core/random.hpp"
#include "render/headlights.hpp"

namespace lowbeam {
namespace {

// As traces.wgsl numbers them.
enum class Shape : uint8_t { Mark, Puff, Chip, Streak };

Vec4 end_of(Vec3 from_eye, Shape shape) { return {from_eye, static_cast<int>(shape)}; }

constexpr Vec3 spark_orange{1.0f, 0.36f, 0.06f};

}  // namespace

void TraceDrawer::gather_marks(const Sight& sight) const {
  constexpr float reach_m = 90;
  constexpr Vec3 rubber{0.004f};
  constexpr Vec3 earth{0.022f, 0.015f, 0.008f};
  for (const SkidMark& mark : sight.moment->skid_marks) {
    const Vec3 from_eye = mark.from - sight.eye;
    if (length_squared(from_eye) > square(reach_m) || !sight.view.sees(mark.from, 2)) continue;
    const Vec2 opacity = mark.darkness * ramp(reach_m, reach_m / 2, length(from_eye));
    batch_->add({{from_eye, mark.half_width_m},
                 end_of(mark.to - sight.eye, Shape::Mark),
                 {mark.surface == Surface::Asphalt ? rubber : earth, opacity.y},
                 {mark.across, opacity.x}});
  }
}

void TraceDrawer::gather_puff(const Sight& sight, const Particle& puff) const {
  constexpr Vec3 smoke{0.72f, 0.73f, 0.76f};
  constexpr Vec3 dust{0.42f, 0.33f, 0.22f};
  const float age = puff.age_s / puff.life_s;
  const float radius_m = 0.22f + 1.15f * std::sqrt(age);
  const Vec3 from_eye = puff.position - sight.eye;
  // One that reached the eye would fill the screen, and cost as much.
  const float opacity = puff.strength * square(1 - age) * ramp(0, 0.04f, age) *
                        ramp(1.8f * radius_m, 3.5f * radius_m, length(from_eye));
  if (opacity < 0.01f || !sight.view.sees(puff.position, radius_m)) return;
  batch_->add({{from_eye, radius_m},
               end_of(from_eye, Shape::Puff),
               {puff.kind == ParticleKind::Smoke ? smoke : dust, opacity},
               {puff.floor_y - sight.eye.y, puff.seed + 0.04f * age, 0, 0}});
}

void TraceDrawer::gather_particles(Sight& sight) const {
  constexpr float exposure_s = 0.03f;
  Vec4 sparks{0};  // their places, weighted by their heat, and its sum
  for (const Particle& particle : sight.moment->particles) {
    const Vec3 from_eye = particle.position - sight.eye;
    const float left = 1 - particle.age_s / particle.life_s;
    if (particle.kind == ParticleKind::Spark) {
      // The eye follows the car, so that is what a spark is blurred against.
      const Vec3 trail = (sight.moment->car.velocity * 0.6f - particle.velocity) * exposure_s;
      const Vec3 heat = spark_orange + Vec3{0, 0.3f, 0.25f} * square(left);
      batch_->add({{from_eye, 0.009f},
                   end_of(from_eye + trail, Shape::Streak),
                   {heat * 14.0f, left * particle.strength},
                   Vec4{0}});
      sparks += Vec4{particle.position, 1} * square(left);
    } else if (particle.kind == ParticleKind::Chip) {
      const float turn = particle.seed * 40 + length(particle.velocity) * 6;
      const Vec3 edge = Vec3{direction_of(turn), 0.3f} * 0.02f * particle.seed;
      const float glint = square(square(wrap(turn, 1)));
      batch_->add({{from_eye, 0.006f + 0.009f * particle.strength},
                   end_of(from_eye + edge, Shape::Chip),
                   {Vec3{0.6f, 0.8f, 0.8f} * (0.5f + 4 * glint), ramp(0, 0.2f, left)},
                   Vec4{0}});
    } else {
      gather_puff(sight, particle);
    }
  }
  if (sparks.w > 1) {
    sight.lamps.push_back({Vec3{sparks} / sparks.w + up_axis * 0.2f, -up_axis, spark_orange,
                           std::min(sparks.w * 0.25f, 8.0f), 5, -1});
  }
}

void TraceDrawer::gather_flames(Sight& sight, const CarShape& shape) const {
  constexpr Vec3 blue{0.12f, 0.3f, 1.0f};
  const CarSnapshot& car = sight.moment->car;
  const Vec3 back = -car.pose.forward();
  Random flutter{scramble(static_cast<uint32_t>(sight.moment->time_s * 60))};
  for (const float side : {-1.0f, 1.0f}) {
    const Vec3 mouth = car.pose.to_world(dented(car, shape.exhaust * Vec3{side, 1, 1}));
    const Vec3 from_eye = mouth - sight.eye;
    const float length_m = flutter.between(0.45f, 0.8f);
    batch_->add({{from_eye + back * 0.08f, 0.1f},
                 end_of(from_eye + back * length_m, Shape::Streak),
                 {spark_orange * flutter.between(2, 5), 1},
                 Vec4{0}});
    batch_->add({{from_eye, 0.055f},
                 end_of(from_eye + back * (0.5f * length_m), Shape::Streak),
                 {blue * 9.0f, 1},
                 Vec4{0}});
    sight.add_glow(mouth + back * 0.1f, 0.35f, blue * (1.5f * length_m));
  }
  const Vec3 behind = car.pose.to_world(shape.exhaust * Vec3{0, 1, 1}) + back * 0.7f;
  sight.lamps.push_back(
      {behind, -up_axis, mix(blue, spark_orange, 0.4f), flutter.between(2, 4), 5, -1});
}

void TraceDrawer::gather(Sight& sight, const CarShape& shape) const {
  gather_marks(sight);
  gather_particles(sight);
  if (sight.moment->car.boosting) gather_flames(sight, shape);
}

}  // namespace lowbeam
