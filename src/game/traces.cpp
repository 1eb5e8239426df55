#include "game/traces.hpp"

namespace lowbeam {
namespace {

// From 0 to 1. A tyre ploughs loose ground long before it would squeal on asphalt.
float scrub_of(const WheelSnapshot& wheel) {
  if (!wheel.grounded) return 0;
  return wheel.surface == Surface::Asphalt ? ramp(0.8f, 6, wheel.slide_m_s)
                                           : ramp(0.2f, 3, wheel.slide_m_s);
}

bool is_puff(const Particle& particle) {
  return particle.kind == ParticleKind::Smoke || particle.kind == ParticleKind::Dust;
}

}  // namespace

Traces::Traces() {
  marks_.reserve(max_skid_marks);
  particles_.reserve(max_particles);
}

void Traces::move_particles(float dt_s) {
  constexpr Vec3 drift_m_s{0.25f, 0.45f, 0.15f};
  const float stilled = lag_share(dt_s, 0.3f);
  const float slowed = lag_share(dt_s, 0.9f);
  for (Particle& particle : particles_) {
    particle.age_s += dt_s;
    particle.position += particle.velocity * dt_s;
    if (is_puff(particle)) {
      particle.velocity = mix(particle.velocity, drift_m_s, stilled);
    } else if (particle.position.y > particle.floor_y) {
      particle.velocity -= particle.velocity * slowed + up_axis * (gravity_m_s2 * dt_s);
    } else {
      particle.position.y = particle.floor_y;
      particle.velocity =
          Vec3{0.6f, 0.35f, 0.6f} *
          Vec3{particle.velocity.x, std::abs(particle.velocity.y), particle.velocity.z};
    }
  }
  std::erase_if(particles_,
                [](const Particle& particle) { return particle.age_s >= particle.life_s; });
}

void Traces::emit(Particle particle) {
  if (particles_.size() == max_particles) particles_.erase(particles_.begin());
  particle.seed = random_.unit();
  particles_.push_back(particle);
}

void Traces::burst(const Event& event, float floor_y) {
  struct Burst {
    ParticleKind kind;
    float count;
    float scatter_m;
    float fling_m_s;
    float life_s;
  };
  const float speed = event.speed_m_s;
  Burst burst{ParticleKind::Spark, 0, 0.12f, std::min(1.5f + 0.2f * speed, 6.0f), 0.7f};
  if (event.kind == EventKind::Blow) burst.count = 70 * ramp(2.5f, 18, speed);
  if (event.kind == EventKind::Scrape) {
    burst = {ParticleKind::Spark, 3 * ramp(2, 22, speed), 0.1f, 2, 0.55f};
  }
  if (event.kind == EventKind::Clatter) burst.count = 8 * ramp(3, 15, speed);
  if (event.kind == EventKind::GlassCrazes) burst = {ParticleKind::Chip, 8, 0.2f, 1.2f, 6};
  if (event.kind == EventKind::GlassShatters) burst = {ParticleKind::Chip, 60, 0.35f, 2.2f, 14};

  for (int i = static_cast<int>(burst.count + random_.unit()); i > 0; --i) {
    const Vec3 fling = (random_.in_cube(1) + up_axis * 0.55f) * burst.fling_m_s;
    emit({.kind = burst.kind,
          .position = event.position + random_.in_cube(burst.scatter_m),
          .velocity = event.velocity * random_.between(0.35f, 0.85f) + fling,
          .life_s = burst.life_s * random_.between(0.4f, 1),
          .floor_y = std::min(floor_y, event.position.y) + 0.015f,
          .strength = random_.between(0.3f, 1)});
  }
}

void Traces::lay_mark(Tyre& tyre, const WheelSnapshot& wheel, const Snapshot& moment,
                      float half_width_m) {
  constexpr float stride_m = 0.4f;
  constexpr float leap_m = 4;  // the car was reset or rewound
  const float wetness = wheel.surface == Surface::Asphalt ? moment.weather.soak : 0;
  const float darkness = 0.75f * std::sqrt(scrub_of(wheel)) * (1 - 0.75f * wetness);
  const Vec3 here = wheel.contact + up_axis * 0.01f;
  const float gone_m = distance(here, tyre.mark_end);
  if (!tyre.is_marking || !wheel.grounded || gone_m > leap_m) {
    tyre = {here, 0, darkness > 0, tyre.puffs_due};
    return;
  }
  if (gone_m < stride_m) return;
  const Vec3 across = cross(moment.car.pose.up(), here - tyre.mark_end) / gone_m;
  const SkidMark mark{tyre.mark_end, here, across, half_width_m, {tyre.darkness, darkness},
                      wheel.surface};
  if (marks_.size() < max_skid_marks) marks_.emplace_back();
  marks_[marks_laid_++ % max_skid_marks] = mark;
  tyre = {here, darkness, darkness > 0, tyre.puffs_due};
}

void Traces::give_off_puffs(Tyre& tyre, const WheelSnapshot& wheel, const Snapshot& moment,
                            float dt_s) {
  const bool is_paved = wheel.surface == Surface::Asphalt;
  const float speed_m_s = length(moment.car.velocity);
  float amount = ramp(0.25f, 1, scrub_of(wheel));
  if (wheel.grounded && wheel.surface == Surface::Gravel) {
    amount = std::max(amount, 0.5f * ramp(4, 22, speed_m_s));
  }
  amount *= (wheel.surface == Surface::Grass ? 0.4f : 1) *
            (1 - 0.9f * ramp(0, 0.5f, moment.weather.soak));
  if (amount < 0.03f) return;

  // More at speed, so that the trail has no gaps.
  tyre.puffs_due += dt_s * std::min(10 + speed_m_s, 28.0f);
  for (; tyre.puffs_due >= 1; --tyre.puffs_due) {
    emit({.kind = is_paved ? ParticleKind::Smoke : ParticleKind::Dust,
          .position = wheel.contact + up_axis * 0.15f + random_.in_cube(0.1f),
          .velocity =
              moment.car.velocity * 0.45f - moment.car.pose.forward() + random_.in_cube(1.1f),
          .life_s = random_.between(1.1f, 2.0f),
          .floor_y = wheel.contact.y,
          .strength = 0.6f * amount});
  }
}

void Traces::give_off_steam(const CarSnapshot& car, const CarShape& shape, float dt_s) {
  const float amount = ramp(0.65f, 0.2f, car.health);
  if (amount == 0) return;
  const Vec3 radiator = shape.headlamp * Vec3{0, 1, 0.7f} + up_axis * 0.2f;
  for (steam_due_ += 7 * dt_s; steam_due_ >= 1; --steam_due_) {
    emit({.position = car.pose.to_world(radiator) + random_.in_cube(0.12f),
          .velocity = car.velocity * 0.8f + up_axis * random_.between(1.2f, 2.2f),
          .life_s = random_.between(1.5f, 2.5f),
          .floor_y = car.pose.position.y + radiator.y - 0.1f,
          .strength = 0.16f * amount});
  }
}

void Traces::follow(Snapshot& moment, const CarShape& shape, float dt_s) {
  constexpr float longest_s = 0.1f;  // a longer frame would throw them through the road
  dt_s = std::clamp(dt_s, 0.0f, longest_s);
  move_particles(dt_s);
  for (const Event& event : moment.events) burst(event, moment.car.pose.position.y);
  for (size_t i = 0; i < tyres_.size(); ++i) {
    lay_mark(tyres_[i], moment.car.wheels[i], moment, shape.tyre_width_m * 0.55f);
    give_off_puffs(tyres_[i], moment.car.wheels[i], moment, dt_s);
  }
  give_off_steam(moment.car, shape, dt_s);
  moment.skid_marks = marks_;
  moment.particles = particles_;
}

}  // namespace lowbeam
