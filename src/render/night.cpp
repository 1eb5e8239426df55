#include "render/night.hpp"

namespace lowbeam {

void set_night(const FogSpec& fog, const Snapshot& moment, const Tier& tier, FrameUniforms& frame) {
  constexpr float lamps_outlast_walls = 1.45f;
  constexpr double wind_m_s = 4;
  constexpr double wind_repeat_m = 12'288;  // a whole number of every noise that scrolls with it
  constexpr Vec2 wind_direction{0.75f, 0.625f};

  const float gloom = moment.weather.gloom;
  const float end_m = std::min(mix(fog.far_m.x, fog.far_m.y, gloom), tier.draw_distance_m);
  const float start_m = std::min(mix(fog.near_m.x, fog.near_m.y, gloom), end_m / 2);
  frame.fog = {start_m, end_m, end_m * lamps_outlast_walls, 0};
  frame.horizon = {Vec3{0.016f, 0.029f, 0.047f} * mix(1.0f, 0.8f, gloom), 0};
  frame.zenith = {0.0035f, 0.007f, 0.016f, ease(1.0f, 0.3f, gloom)};
  frame.moon_direction = {normalize(Vec3{0.85f, 0.36f, 0.24f}), 0};
  frame.moon_colour = {Vec3{0.13f, 0.2f, 0.32f} * mix(1.0f, 0.5f, gloom), 0};
  frame.sky_light = {0.032f, 0.052f, 0.08f, 0};
  frame.ground_light = {0.008f, 0.013f, 0.016f, 0};
  frame.air.z = mix(0.0008f, 0.003f, gloom);
  frame.air.w = mix(0.025f, 0.06f, gloom);
  frame.wind = {wind_direction, std::fmod(moment.time_s * wind_m_s, wind_repeat_m * 8), 0.6f};
}

}  // namespace lowbeam
