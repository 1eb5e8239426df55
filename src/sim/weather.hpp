#pragma once

#include <array>
#include <string_view>

#include "core/random.hpp"

namespace lowbeam {

// Four bytes wide, like all else that is hashed.
enum class Forecast : uint32_t { Steady, Changing, Storm };  // NOLINT(performance-enum-size)
inline constexpr std::array<std::string_view, 3> forecast_names{"steady", "changing", "storm"};

inline constexpr float max_clock_rate = 3600;

// What a player can set of the clock and the weather.
struct Outlook {
  float hour = 23;
  float clock_rate = 1;  // game seconds to each one driven; 0 stops the clock
  float rain = 0;
  Forecast forecast = Forecast::Steady;
};

struct WeatherState {
  uint32_t day = 0;
  uint32_t tick = 0;  // since midnight; whole numbers, since a float could not add so short a step
  float clock_rate = 1;
  float rain = 0;
  float soak = 0;  // how wet the ground is, which lags behind the rain
  Forecast forecast = Forecast::Steady;
  float rain_to_come = 0;
  float until_change_s = 0;
  float since_lightning_s = 1000;
  float lightning_yaw = 0;
  Random random;

  double days() const;
  Outlook outlook() const;
  // The ground keeps its wetness, to soak or dry in its own time.
  void set(const Outlook& outlook);
};

WeatherState weather_at_start(const Outlook& outlook, uint32_t seed);
void step_weather(WeatherState& weather, float dt_s);

}  // namespace lowbeam
