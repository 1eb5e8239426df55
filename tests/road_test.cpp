#include <gtest/gtest.h>

#include "game/proving_ground.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

void expect_within(float share, float measured, float published, std::string_view what) {
  EXPECT_NEAR(measured, published, published * share) << what;
}

TEST(RoadTest, TheCoupeAndThePickupMatchTheirPublishedFigures) {
  for (const auto& [name, sprint_s, braking_m, skidpad_g] :
       {std::tuple{"coupe", 4.8f, 36.7f, 0.94f}, {"pickup", 8.2f, 43.2f, 0.71f}}) {
    const CarSpec spec = built_in_car(name).spec;
    expect_within(0.08f, test_acceleration(spec, Track::Dry, 100).to_60mph_s.value_or(0), sprint_s,
                  name);
    expect_within(0.08f, test_braking_m(spec, Track::Dry), braking_m, name);
    expect_within(0.08f, test_skidpad_g(spec, Track::Dry), skidpad_g, name);
  }
}

struct Published {
  std::string_view body;
  std::string_view drive;
  float mass_kg, power_kw, power_rpm, torque_nm, torque_rpm;
  float to_100kmh_s;
};

// Makers' figures, as a model recalled them, for cars on sale from 2000 to 2020. Each has nothing
// but what a car file must have.
TEST(RoadTest, BrochureFiguresGiveTheBrochuresTime) {
  constexpr std::array<Published, 18> cars{{
      {"hatchback", "front", 865, 51, 5500, 102, 3000, 12.9f},
      {"hatchback", "front", 1276, 162, 4500, 350, 1500, 6.5f},
      {"hatchback", "front", 1280, 110, 3500, 320, 1750, 8.6f},
      {"hatchback", "front", 1380, 235, 6500, 400, 2500, 5.8f},
      {"hatchback", "front", 1045, 100, 6900, 160, 4400, 8.7f},
      {"hatchback", "all", 1430, 221, 5500, 380, 1800, 4.9f},
      {"saloon", "front", 1270, 97, 6400, 160, 4400, 10.0f},
      {"saloon", "rear", 1470, 190, 5000, 400, 1550, 5.8f},
      {"saloon", "rear", 1795, 294, 6600, 500, 3800, 5.3f},
      {"saloon", "all", 1505, 221, 6000, 407, 4000, 5.2f},
      {"coupe", "rear", 1000, 118, 6000, 200, 4600, 7.3f},
      {"coupe", "rear", 1240, 147, 7000, 205, 6400, 7.6f},
      {"coupe", "rear", 1495, 252, 7900, 365, 4900, 5.2f},
      {"supercar", "rear", 1380, 257, 7400, 390, 5600, 4.8f},
      {"supercar", "rear", 1485, 419, 9000, 540, 6000, 3.4f},
      {"supercar", "all", 1553, 449, 8250, 560, 6500, 3.2f},
      {"pickup", "all", 2100, 130, 3400, 420, 1600, 11.2f},
      {"van", "front", 1900, 110, 3250, 340, 1500, 12.9f},
  }};
  for (const Published& car : cars) {
    const std::string json = std::format(
        R"({{"body": "{}", "drive": "{}", "mass_kg": {}, "power_kw": {}, "power_rpm": {}, "torque_nm": {}, "torque_rpm": {}}})",
        car.body, car.drive, car.mass_kg, car.power_kw, car.power_rpm, car.torque_nm,
        car.torque_rpm);
    const Sprint sprint = test_acceleration(parse_car_file(json, {}).spec, Track::Dry, 100);
    expect_within(0.12f, sprint.to_100kmh_s.value_or(0), car.to_100kmh_s, json);
  }
}

TEST(RoadTest, WetAndGravelAreWorseInEveryWay) {
  const auto figures = [](Track track) {
    return Vec3{test_acceleration(coupe(), track, 100).to_100kmh_s.value_or(0),
                test_braking_m(coupe(), track), -test_skidpad_g(coupe(), track)};
  };
  const Vec3 wet = figures(Track::Wet);
  EXPECT_TRUE(all(greaterThan(wet, figures(Track::Dry))));
  EXPECT_TRUE(all(greaterThan(figures(Track::Gravel), wet)));
}

TEST(RoadTest, AGovernorHoldsTheTopSpeed) {
  EXPECT_NEAR(test_acceleration(built_in_car("saloon").spec, Track::Dry).top_speed_kmh, 250, 2);
}

}  // namespace
}  // namespace lowbeam
