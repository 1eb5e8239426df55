#include "app/feel.hpp"

#include <utility>

#include "core/random.hpp"

namespace lowbeam {
namespace {

float roughness_of(Surface surface) {
  if (surface == Surface::Gravel) return 1;
  return surface == Surface::Grass ? 0.6f : 0;
}

}  // namespace

Feedback Feel::of(const Snapshot& snapshot) {
  const auto dt_s =
      static_cast<float>(snapshot.time_s - std::exchange(last_time_s_, snapshot.time_s));
  if (dt_s <= 0) {
    jolt_ = kick_ = grip_ = 0;
    return {};
  }
  const CarSnapshot& car = snapshot.car;
  jolt_ = move_toward(jolt_, 0, dt_s / 0.35f);
  kick_ = move_toward(kick_, 0, dt_s / 0.2f);
  grip_ = move_toward(grip_, 1, dt_s / 0.5f);

  float rub = 0;
  for (const Event& event : snapshot.events) {
    const float force = std::sqrt(ramp(0.2f, 8, event.speed_m_s));
    if (event.kind == EventKind::Scrape) rub = std::max(rub, 0.6f * force);
    if (event.kind == EventKind::GearShift) jolt_ = std::max(jolt_, 0.15f);
    if (event.kind != EventKind::Blow || force <= jolt_) continue;
    jolt_ = force;
    kick_ = -0.5f * force * std::clamp(car.pose.to_local(event.position).x, -1.0f, 1.0f);
  }
  float rough = 0;
  for (const WheelSnapshot& wheel : car.wheels) {
    if (!wheel.grounded) continue;
    rough += roughness_of(wheel.surface) / 4;
    rub = std::max(rub, 0.45f * ramp(0.5f, 7, wheel.slide_m_s));
  }
  rough *= ramp(0.5f, 20, length(car.velocity));
  const float stone = unit_from_hash(hash_cell(0, cell_of(on_map(car.pose.position), 0.5f)));
  return {.heavy_rumble = std::max(jolt_, rough * mix(0.15f, 0.4f, stone)),
          .light_rumble = std::max(jolt_, rub),
          .steering_force =
              grip_ *
              std::clamp(car.steering_force + kick_ + 0.25f * rough * (stone - 0.5f), -1.0f, 1.0f)};
}

}  // namespace lowbeam
