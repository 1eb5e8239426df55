#include "sim/weather.hpp"

namespace lowbeam {
namespace {

constexpr double ticks_per_second = 12'000;
constexpr double ticks_per_hour = ticks_per_second * 3600;
constexpr auto ticks_per_day = static_cast<uint32_t>(ticks_per_hour * 24);

constexpr float soaking_s = 10;
constexpr float drying_s = 150;  // from sodden to dry
constexpr float front_s = 45;    // from dry to a downpour

void change_by_itself(WeatherState& weather, float dt_s) {
  constexpr float thundery_rain = 0.8f;
  constexpr float mean_strike_gap_s = 14;
  constexpr float least_strike_gap_s = 3;
  Random& random = weather.random;
  weather.until_change_s -= dt_s;
  if (weather.until_change_s <= 0) {
    const float pick = random.unit();
    weather.rain_to_come =
        weather.forecast == Forecast::Storm ? mix(0.85f, 1.0f, pick) : ramp(0.4f, 0.85f, pick);
    weather.until_change_s = random.between(70, 200);
  }
  weather.rain = move_toward(weather.rain, weather.rain_to_come, dt_s / front_s);
  if (weather.rain > thundery_rain && weather.since_lightning_s > least_strike_gap_s &&
      random.chance(dt_s / mean_strike_gap_s)) {
    weather.since_lightning_s = 0;
    weather.lightning_yaw = random.spread(pi);
  }
}

}  // namespace

double WeatherState::days() const { return day + static_cast<double>(tick) / ticks_per_day; }

Outlook WeatherState::outlook() const {
  return {static_cast<float>(tick / ticks_per_hour), clock_rate, rain, forecast};
}

void WeatherState::set(const Outlook& outlook) {
  const Outlook before = this->outlook();
  if (outlook.hour != before.hour) {
    tick = static_cast<uint32_t>(outlook.hour * ticks_per_hour) % ticks_per_day;
  }
  if (outlook.forecast != forecast) until_change_s = 0;
  clock_rate = outlook.clock_rate;
  rain = outlook.rain;
  forecast = outlook.forecast;
}

WeatherState weather_at_start(const Outlook& outlook, uint32_t seed) {
  WeatherState weather{.random = {hash_pair(seed, 77)}};
  weather.set(outlook);
  if (outlook.forecast == Forecast::Storm) weather.rain = 1;
  weather.soak = std::sqrt(weather.rain);
  return weather;
}

void step_weather(WeatherState& weather, float dt_s) {
  weather.tick += static_cast<uint32_t>(std::round(weather.clock_rate * dt_s * ticks_per_second));
  weather.day += weather.tick / ticks_per_day;
  weather.tick %= ticks_per_day;

  weather.since_lightning_s += dt_s;
  if (weather.forecast != Forecast::Steady) change_by_itself(weather, dt_s);
  const float settled = std::sqrt(weather.rain);  // even a drizzle wets a road
  weather.soak =
      move_toward(weather.soak, settled, dt_s / (settled > weather.soak ? soaking_s : drying_s));
}

}  // namespace lowbeam
