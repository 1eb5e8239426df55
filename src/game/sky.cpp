#include "game/sky.hpp"

#include "world/sun.hpp"

namespace lowbeam {
namespace {

constexpr float day_exposure = 0.85f;
constexpr float night_exposure = 1.7f;
constexpr float gloom_in_a_downpour = 0.45f;

// A stroke and one restrike, which keeps it under three flashes in any second.
float flash_after(float seconds) {
  const auto stroke = [&](float at_s) {
    return seconds < at_s ? 0 : square(ramp(0.3f, 0, seconds - at_s));
  };
  return std::max(stroke(0), 0.6f * stroke(0.22f));
}

}  // namespace

Weather look_of(const WeatherState& state, const SkySpec& sky, float gloom) {
  const Vec3 sun = sun_direction(sky, sky.day + state.days());
  const float daylight = ease(-0.16f, 0.22f, sun.y);
  return {.sun = sun,
          .hour = state.outlook().hour,
          .daylight = daylight,
          .exposure = mix(night_exposure, day_exposure, ease(0, 1, daylight)),
          .gloom = std::min(1.0f, gloom + gloom_in_a_downpour * state.rain),
          .rain = state.rain,
          .soak = state.soak,
          .flash = flash_after(state.since_lightning_s),
          .flash_yaw = state.lightning_yaw,
          .since_lightning_s = state.since_lightning_s};
}

}  // namespace lowbeam
