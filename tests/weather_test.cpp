#include <gtest/gtest.h>

#include "game/drive.hpp"
#include "game/sky.hpp"
#include "world/sun.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

void pass_time(WeatherState& weather, int seconds) {
  for (int i = 0; i < seconds * steps_per_second; ++i) step_weather(weather, step_s);
}

// NREL's example: 12:30:30 at UTC-7 and 105.1786 degrees west.
TEST(Sun, StandsWhereNrelSays) {
  const SkySpec sky =
      parse_world_file(R"({"version": 1, "roads": [{"name": "a", "points": [[0, 0], [0, 50]]}],
      "sky": {"date": "2003-10-17", "latitude_deg": 39.742476}})")
          .sky;
  const double local_mean_hour = 12 + 30.5 / 60 + 7 - 105.1786 / 15;
  const Vec3 sun = sun_direction(sky, sky.day + local_mean_hour / 24);
  EXPECT_NEAR(std::acos(sun.y) / degree, 50.11162f, 0.1f);
  EXPECT_NEAR(wrap(std::atan2(sun.x, -sun.z) / degree, 360), 194.340241f, 0.1f);
}

TEST(Sun, IsNorthOfTheSouthAndNeverSetsOnAPolarSummer) {
  const int32_t midsummer = 9668;
  EXPECT_LT(sun_direction({.latitude_deg = -35}, midsummer + 0.5).z, -0.5f);
  EXPECT_GT(sun_direction({.latitude_deg = 78}, midsummer).y, 0.1f);
}

TEST(Clock, RunsStopsScalesAndPassesMidnight) {
  WeatherState weather = weather_at_start({.hour = 23}, 1);
  pass_time(weather, 360);
  EXPECT_NEAR(weather.outlook().hour, 23.1f, 1e-4f);
  weather.set({.hour = 23.5f, .clock_rate = 0});
  pass_time(weather, 10);
  EXPECT_EQ(weather.outlook().hour, 23.5f);
  weather.set({.hour = 23.5f, .clock_rate = 3600});
  pass_time(weather, 2);
  EXPECT_NEAR(weather.days(), 1 + 1.5 / 24, 1e-5);
}

TEST(Rain, SoaksTheRoadSoonAndItDriesSlowly) {
  WeatherState weather = weather_at_start({}, 1);
  weather.set({.rain = 1});
  pass_time(weather, 3);
  EXPECT_NEAR(weather.soak, 0.3f, 0.1f);
  pass_time(weather, 10);
  EXPECT_EQ(weather.soak, 1);
  weather.set({});
  pass_time(weather, 30);
  EXPECT_GT(weather.soak, 0.7f);
  pass_time(weather, 130);
  EXPECT_EQ(weather.soak, 0);
}

TEST(Rain, ClosesTheFogAndLengthensAStop) {
  EXPECT_FLOAT_EQ(look_of({.rain = 1}, {}, 0.2f).gloom, 0.65f);
  EXPECT_EQ(look_of({.rain = 1}, {}, 0.9f).gloom, 1);
  const auto stop_m = [](float rain) {
    Simulation simulation(airfield(), coupe(), {.rain = rain});
    put_car(simulation, {0, 0}, 0, 28);
    run_for(simulation, 8, {.brake = 1, .handbrake = true});
    return position_of(simulation).z;
  };
  EXPECT_NEAR(stop_m(1) / stop_m(0), 1.42f, 0.12f);
}

TEST(Rain, TheAutopilotCopesWithAStorm) {
  Drive drive(forest(), {.forecast = Forecast::Storm}, true);
  drive.advance_to(600);
  const Tally& tally = drive.simulation().state().tally;
  EXPECT_GT(tally.distance_m(), 8000);
  EXPECT_EQ(tally.impacts + tally.resets, 0);
  EXPECT_LT(tally.off_road_steps, 3 * steps_per_second);
}

TEST(Weather, ChangesByItselfOnlyWhenAskedTo) {
  WeatherState steady = weather_at_start({.rain = 0.5f}, 1);
  WeatherState changing = weather_at_start({.forecast = Forecast::Changing}, 1);
  int dry_minutes = 0;
  int thundery_minutes = 0;
  for (int minute = 0; minute < 90; ++minute) {
    pass_time(steady, 60);
    pass_time(changing, 60);
    dry_minutes += changing.rain == 0 ? 1 : 0;
    thundery_minutes += changing.since_lightning_s < 60 ? 1 : 0;
  }
  EXPECT_EQ(steady.rain, 0.5f);
  EXPECT_GT(steady.since_lightning_s, 90 * 60);
  EXPECT_GT(dry_minutes, 10);
  EXPECT_GT(thundery_minutes, 5);
}

TEST(Weather, FlashesCanBeTurnedOffWithoutChangingTheDrive) {
  Drive flashing(forest(), {.forecast = Forecast::Storm}, true);
  Drive calm(forest(), {.forecast = Forecast::Storm}, true);
  calm.shows_flashes = false;
  float brightest = 0;
  for (int frame = 0; frame < 3600; ++frame) {
    flashing.advance(1.0 / 60);
    calm.advance(1.0 / 60);
    brightest = std::max(brightest, flashing.snapshot().weather.flash);
    ASSERT_EQ(calm.snapshot().weather.flash, 0);
  }
  EXPECT_GT(brightest, 0.8f);
  EXPECT_EQ(calm.simulation().state().hash(), flashing.simulation().state().hash());
}

TEST(Exposure, StartsAdaptedAndThenTakesItsTime) {
  EXPECT_FLOAT_EQ(Drive(forest(), {.hour = 12}, false).snapshot().weather.exposure, 0.85f);
  Drive drive(forest(), {.hour = 0}, false);
  EXPECT_FLOAT_EQ(drive.snapshot().weather.exposure, 1.7f);
  drive.set_outlook({.hour = 12});
  drive.skip(0.55);
  EXPECT_NEAR(drive.snapshot().weather.exposure, 0.85f + 0.85f / std::numbers::e, 0.005f);
}

}  // namespace
}  // namespace lowbeam
