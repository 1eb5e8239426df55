#include "render/atmosphere.hpp"

#include "render/land/daylight.hpp"
#include "world/flora.hpp"

namespace lowbeam {
namespace {

// The sky is drawn darker than life, as a graduated filter would leave it.
constexpr float day_sky_level = 0.6f;
constexpr float treetops_m = 24;
constexpr Vec3 lightning{0.5f, 0.56f, 0.75f};

// What the hour and the weather come to, each from 0 to 1.
struct Mood {
  explicit Mood(const Weather& weather)
      : day(weather.daylight),
        overcast(std::max(ease(0, 0.6f, weather.rain), ease(0.5f, 1.05f, weather.gloom))),
        golden(ease(0.42f, 0.04f, weather.sun.y) * ease(-0.2f, -0.02f, weather.sun.y) *
               (1 - 0.85f * overcast)),
        morning(ease(-0.3f, 0.3f, exact::sin(weather.hour * pi / 12))) {}

  float day;
  float overcast;
  float golden;  // the sun is near the horizon
  float morning;
};

Vec3 greyed(Vec3 colour, float share) {
  return mix(colour, Vec3{dot(colour, Vec3{1.0f / 3})}, share);
}

// Dawn is paler than dusk.
Vec3 low_sun_colour(const Mood& mood) {
  return mix(Vec3{1.0f, 0.42f, 0.12f}, {1.0f, 0.6f, 0.4f}, mood.morning);
}

void set_sky(const FogSpec& fog, const Weather& weather, const Mood& mood, FrameUniforms& frame) {
  const float lit = square(mood.day) * day_sky_level * (1 - 0.55f * weather.rain);
  const Vec3 night = fog.night_colour * (1 - mood.day) * 0.92f;
  const Vec3 blue_hour =
      Vec3{0.03f, 0.055f, 0.13f} * (4 * mood.day * (1 - mood.day) * (1 - 0.6f * mood.overcast));
  const Vec3 haze = mix(fog.day_colour, {0.46f, 0.62f, 0.82f}, mix(0.7f, 0.42f, mood.overcast));
  const Vec3 horizon = mix(haze, mix(haze, low_sun_colour(mood), 0.5f), mood.golden) * lit + night +
                       blue_hour * 0.6f;
  const Vec3 zenith = mix(Vec3{0.085f, 0.22f, 0.6f}, haze * 0.7f, mood.overcast) * lit +
                      night * Vec3{0.22f, 0.25f, 0.36f} + blue_hour * 0.45f;
  const Vec3 flash = lightning * weather.flash;
  frame.horizon = {horizon + flash * 0.22f, treetops_m};
  frame.zenith = {zenith + flash * 0.3f, (1 - mood.overcast) * ease(0.3f, 0, mood.day)};

  const float clear = 1 - 0.85f * mood.overcast;
  frame.sun = {weather.sun, 1 - mood.overcast};
  frame.sun_glow = {
      Vec3{0.16f, 0.15f, 0.12f} * (lit * clear) +
          low_sun_colour(mood) * (0.5f * mood.golden * ease(-0.25f, 0.03f, weather.sun.y)),
      0};
  frame.moon_glow = {night * (0.8f * clear), 0};
  const Vec3 sunlit =
      mix(Vec3{0.62f, 0.6f, 0.58f} * mood.day, low_sun_colour(mood) * 0.5f, mood.golden);
  frame.cloud = {sunlit * (1 - 0.8f * mood.overcast) + night * 0.55f,
                 mix(0.3f + 0.2f * weather.gloom, 1.1f, mood.overcast)};
  frame.lightning = {direction_of(weather.flash_yaw), weather.flash, weather.flickers ? 1 : 0};
}

// One key light serves as both sun and moon. It fades to nothing at the horizon, where they swap.
void set_light(const SkySpec& sky, const Weather& weather, const Mood& mood, FrameUniforms& frame) {
  const float night_level = mix(sky.moonlight, 1.0f, mood.day);
  const bool is_sun = weather.sun.y > 0;
  const Vec3 key = is_sun ? mix(Vec3{1.0f, 0.98f, 0.92f}, low_sun_colour(mood), mood.golden) *
                                (1.8f * std::sqrt(mood.day) * (1 + 0.9f * mood.golden))
                          : Vec3{0.6f, 0.7f, 0.9f} * (0.6f * (1 - mood.day) * sky.moonlight);
  frame.key_direction = {is_sun ? weather.sun : -weather.sun, 0};
  frame.key_colour = {key * (ease(0, 0.07f, std::abs(weather.sun.y)) * (1 - mood.overcast)), 0};

  // As radiance. Under a clear sun less is let in, so that shadows have depth.
  const float fill = square(mood.day);
  const float level = night_level * (1 + 0.35f * mood.overcast * (1 - mood.day)) *
                      mix(1.0f, 0.42f, fill * (1 - mood.overcast)) *
                      (1 - 0.4f * weather.rain * fill) / pi;
  const Vec3 hemisphere =
      mix(Vec3{0.25f, 0.35f, 0.5f}, {0.53f, 0.81f, 0.92f}, fill) * mix(0.4f, 0.9f, fill);
  const Vec3 ambient =
      mix(Vec3{0.5f, 0.55f, 0.7f}, {1.0f, 0.95f, 0.95f}, fill) * mix(0.3f, 0.5f, fill);
  // Bluer by night, and warmer under a low sun.
  const Vec3 tint =
      mix(Vec3{0.95f, 1.2f, 1.4f},
          mix(Vec3{1.05f, 0.97f, 1.08f}, {1.25f, 0.92f, 0.95f}, mood.golden), mood.day);
  frame.sky_light = {greyed((hemisphere + ambient) * tint * level, 0.35f * mood.overcast * fill) +
                         lightning * (weather.flash * 0.7f),
                     0};
  frame.ground_light = {ambient * mix(Vec3{0.5f, 0.7f, 0.7f}, {1.15f, 1.15f, 0.95f}, fill) * level,
                        0};
}

float between(float from, float to, float t) { return from * exact::pow(to / from, t); }

// At night, and by day.
Vec2 sight_m(const FogSpec& fog, float gloom) {
  const float at_night_m = mix(fog.far_m.x, fog.far_m.y, gloom);
  const float by_day_m = between(fog.day_far_m.x, fog.day_far_m.y, gloom * square(gloom));
  return {at_night_m, by_day_m};
}

void set_fog(const FogSpec& fog, const Weather& weather, const Mood& mood, const Tier& tier,
             FrameUniforms& frame) {
  const float gloom = weather.gloom;
  const Vec2 ends_m = sight_m(fog, gloom);
  const float end_m =
      std::min(between(ends_m.x, ends_m.y, ease(0.1f, 0.75f, mood.day)), tier.draw_distance_m);
  const float start_m = std::min(mix(fog.near_m.x, fog.near_m.y, gloom), end_m / 2);
  frame.fog = {start_m, end_m, std::max(end_m, std::min(end_m * 1.45f, tier.woods_m)), 0};

  // Mist lies until the sun has burnt it off.
  const float mistiness =
      std::max(1 - ease(0.4f, 1, mood.day) * (1 - 0.6f * mood.golden * mood.morning),
               ease(0.5f, 1, gloom) * 0.4f);
  frame.air.z = mix(0.0008f, 0.003f, gloom) * (1 + 0.5f * weather.rain);
  frame.air.w = mix(0.025f, 0.06f, gloom) * mistiness * (1 - 0.6f * weather.rain);
}

// A city's night is lit from below. Its haze glows with its own lamps, which hides the stars, and
// no mist lies in its warm streets.
void set_city(const WorldFile& world, const Sight& sight, const Mood& mood, FrameUniforms& frame) {
  constexpr float tallest_m = 200;
  constexpr Vec3 mean_street_lux{0.45f, 0.24f, 0.36f};
  const float night = 1 - mood.day;
  const float by_day = mix(2.1f, 1.5f, mood.overcast);  // walls throw light into each other's shade
  const Vec3 glow = world.fog.night_colour;
  frame.horizon.w = tallest_m;
  frame.horizon += Vec4{glow * (0.55f * night), 0};
  frame.zenith.w *= 0.15f;
  frame.moon_glow *= 0.15f;
  frame.sky_light = {
      mix(greyed(frame.sky_light, 0.25f) * (by_day * Vec3{1.2f, 1.12f, 1.05f}),
          glow * Vec3{0.75f, 0.85f, 1.05f} + lightning * frame.lightning.z * 0.7f, night),
      0};
  frame.ground_light = {mix(Vec3{frame.ground_light} * (by_day * Vec3{1.5f, 1.25f, 1}),
                            glow * Vec3{0.36f, 0.28f, 0.3f}, night),
                        0};
  frame.fog.z = std::min(frame.fog.y * mix(1.0f, 1.7f, sight.dusk), sight.tier->draw_distance_m);
  frame.air.z *= 0.35f;  // or the headlamps would veil the street
  frame.air.w = 0;
  frame.lamp_field = {sight.dusk * sight.lamp_strength, std::fmod(sight.moment->time_s, 2048),
                      sight.moment->weather.hour, 0};
  frame.street_glow = {mean_street_lux * frame.lamp_field.x, 0};
}

// Cloud and night are as they are anywhere.
void set_daylight(const Weather& weather, const Mood& mood, FrameUniforms& frame) {
  const Daylight day = daylight_at(weather.sun.y, mood.morning);
  const float share = ease(-0.24f, -0.15f, weather.sun.y) * (1 - mood.overcast);
  const auto blend = [&](Vec4& uniform, Vec3 colour) {
    uniform = {mix(Vec3{uniform}, colour, share), uniform.w};
  };
  blend(frame.horizon, day.horizon);
  blend(frame.zenith, day.zenith);
  blend(frame.sun_glow, day.glow);
  blend(frame.sky_light, day.sky_light);
  blend(frame.cloud, day.cloud);
  blend(frame.ground_light, day.sky_light * Vec3{0.4f, 0.36f, 0.28f} +
                                day.sun * Vec3{0.045f, 0.04f, 0.028f} * saturate(weather.sun.y));
  if (weather.sun.y > 0) blend(frame.key_colour, day.sun * ease(0, 0.04f, weather.sun.y));
  frame.cloud.w -= 0.1f * share;
}

// Over open land and sea the air is clearer than in a wood, and from above it is thinner still.
void set_land(const WorldFile& world, const Sight& sight, const Mood& mood, FrameUniforms& frame) {
  constexpr Vec2 clearness{18, 3.4f};  // at night, and by day
  constexpr float clearest_night_m = 3000;
  constexpr float hills_m = 500;
  constexpr Vec3 mean_street_lux{0.75f, 0.42f, 0.17f};
  const Tier& tier = *sight.tier;
  const Weather& weather = sight.moment->weather;
  if (is_forest(world)) {
    frame.fog += Vec4{1.3f, 3, 3, 0} * sight.altitude_m;
  } else if (world.city.districts.empty()) {
    const Vec2 ends_m =
        glm::min(sight_m(world.fog, weather.gloom) * clearness, {clearest_night_m, tier.horizon_m});
    const float dawn_haze = 1 - 0.4f * mood.golden * mood.morning;
    const float end_m = between(ends_m.x, ends_m.y, ease(-0.2f, -0.05f, weather.sun.y)) * dawn_haze;
    frame.fog.y = std::min(end_m + 3 * sight.altitude_m, tier.horizon_m);
    frame.fog.x =
        std::min(frame.fog.x + 0.02f * end_m * mood.day + 1.3f * sight.altitude_m, frame.fog.y / 2);
    frame.fog.z = std::min(frame.fog.y * mix(1.0f, 1.7f, sight.dusk), tier.horizon_m);
    frame.horizon.w =
        mix(treetops_m, hills_m, ramp(0.7f * tier.horizon_m, clearest_night_m, end_m));
    frame.horizon +=
        Vec4{Vec3{0.014f, 0.011f, 0.002f} * (mood.overcast * sight.dusk), 0};  // lit from below
    frame.street_glow = {mean_street_lux * (sight.dusk * sight.lamp_strength), 0};
    frame.sky_light *= 1.25f + 0.5f * mood.overcast * mood.day;
    frame.zenith.w *= ease(-0.08f, -0.2f, weather.sun.y);
    frame.air.z *= 0.35f;
    set_daylight(weather, mood, frame);
  }
  frame.air.w = 0;
  frame.lamp_field = {sight.dusk * sight.lamp_strength, std::fmod(sight.moment->time_s, 2048),
                      weather.hour, 0};
  frame.sea = {world.water.level_m.value_or(no_water_m), frame.lamp_field.y, 0, 0};
}

}  // namespace

void set_atmosphere(const World& world, Sight& sight, Uniforms& uniforms) {
  const WorldFile& file = world.file;
  constexpr double wind_m_s = 4;
  constexpr double wind_repeat_m = 98'304;  // a whole number of every noise that scrolls with it
  constexpr Vec2 wind_direction{0.75f, 0.625f};
  const Weather& weather = sight.moment->weather;
  const Mood mood(weather);
  FrameUniforms& frame = uniforms.frame;
  set_sky(file.fog, weather, mood, frame);
  set_light(file.sky, weather, mood, frame);
  set_fog(file.fog, weather, mood, *sight.tier, frame);
  frame.wind = {wind_direction, std::fmod(sight.moment->time_s * wind_m_s, wind_repeat_m),
                0.6f + 0.55f * weather.rain};

  // Lamps come on early in foul weather. They are far weaker than the day, which the figures for
  // the sun are too small to say, so the lamps are turned down instead.
  sight.dusk = ramp(0.88f, 0.4f, mood.day * (1 - 0.55f * mood.overcast * weather.gloom));
  sight.lamp_strength = mix(1.0f, 0.2f, mood.day * (2 - mood.day));
  if (!file.city.districts.empty()) set_city(file, sight, mood, frame);
  if (world.has_land()) {
    set_land(file, sight, mood, frame);
    frame.climate = {tree_line_m(world), ramp(54, 42, std::abs(file.sky.latitude_deg)), 0, 0};
  }
  frame.sky_light.w = sight.street_lamps();
  frame.weather = {weather.rain, weather.soak, sight.dusk, mood.day};

  const float warmth =
      (file.sky.warmth + mood.golden * (0.5f - 0.4f * mood.morning) - 0.4f * mood.overcast) *
      mood.day;
  const float film_speed = mix(1.24f, 2.9f, mood.day) * (1 + 0.25f * mood.golden * mood.day);
  uniforms.grade = {
      Vec3{1 + 0.1f * warmth, 1, 1 - 0.12f * warmth} * (weather.exposure * film_speed),
      file.sky.saturation * (1 - 0.1f * mood.overcast * mood.day)};
}

}  // namespace lowbeam
