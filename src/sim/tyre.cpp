#include "sim/tyre.hpp"

namespace lowbeam {
namespace {

constexpr float relaxation_m = 0.3f;  // how far a tyre rolls before its force has built
constexpr float carcass_damping_s = 0.011f;
constexpr float load_sensitivity = 0.11f;  // grip lost for each rated load more

// `slip` is 1 at the peak. Beyond it the force fades slowly, which is what makes a slide
// progressive and lets it be caught.
float friction(const Grip& grip, float slip) {
  if (slip < 1) return grip.peak * slip * (2 - slip);
  return mix(grip.peak, grip.sliding, ease(1, 9, slip));
}

}  // namespace

Grip grip_of(Surface surface, float soak) {
  // Each pair is dry, then sodden.
  const auto wet = [soak](float dry, float sodden) { return mix(dry, sodden, soak); };
  if (surface == Surface::Asphalt) {
    return {wet(1.08f, 0.76f), wet(0.8f, 0.53f), {0.11f, 0.125f}, 0.012f};
  }
  if (surface == Surface::Gravel) {
    return {wet(0.66f, 0.58f), wet(0.58f, 0.48f), {0.18f, 0.19f}, 0.03f};
  }
  return {wet(0.52f, 0.34f), wet(0.42f, 0.24f), {0.16f, 0.18f}, 0.06f};
}

Vec2 step_tyre(TyreState& tyre, const TyreContact& contact, float tread_m_s, float dt_s) {
  if (contact.load_n <= 0) {
    tyre = {};
    return Vec2{0};
  }
  const Vec2 slide_m_s = Vec2{tread_m_s, 0} - contact.ground_speed_m_s;
  const Vec2 peak_stretch_m = contact.grip.peak_slip * relaxation_m;
  const float rolling_m_s = std::abs(contact.ground_speed_m_s.x);

  // Sliding stretches the tread and rolling lets it go; implicit, so it is stable at any speed.
  Vec2 stretch_m = (tyre.stretch_m + slide_m_s * dt_s) / (1 + rolling_m_s * dt_s / relaxation_m);
  // Near rest nothing lets it go, so it may hold no more than the peak, or the car would spring
  // back.
  const float most = 1 + rolling_m_s;
  stretch_m *= most / std::max(most, length(stretch_m / peak_stretch_m));
  const Vec2 stretch_rate = (stretch_m - tyre.stretch_m) / dt_s;
  tyre.stretch_m = stretch_m;

  // One budget of grip, spent in the direction of the combined slip.
  const Vec2 slip = (stretch_m + stretch_rate * carcass_damping_s) / peak_stretch_m;
  const float amount = length(slip);
  if (amount < 1e-6f) return Vec2{0};
  const float overload = std::min(contact.load_n / contact.rated_load_n, 3.0f);
  const float effective_load_n =
      contact.rated_load_n * overload * (1 - load_sensitivity * (overload - 1));
  return slip * (friction(contact.grip, amount) * effective_load_n / amount);
}

}  // namespace lowbeam
