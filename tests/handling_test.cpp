#include <gtest/gtest.h>

#include "core/random.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

float slide_of(const Simulation& simulation) {
  const Vec3 velocity = simulation.state().car.local_velocity();
  return length(velocity) < 2 ? 0 : std::abs(std::atan2(velocity.x, velocity.z));
}

// The widest slide while the controls are held.
float worst_slide(Simulation& simulation, float seconds, const Controls& controls) {
  float worst = 0;
  for (int i = 0; i < static_cast<int>(seconds * steps_per_second); ++i) {
    simulation.step(controls);
    worst = std::max(worst, slide_of(simulation));
  }
  return worst;
}

float stopping_distance_m(const World& world, float x) {
  Simulation simulation(world, coupe());
  put_car(simulation, {x, 0}, 0, 100 / kmh_per_m_s);
  for (int i = 0; i < 2400 && speed_of(simulation) > 0.7f; ++i) simulation.step({.brake = 1});
  EXPECT_NEAR(position_of(simulation).x, x, 0.1f);
  return position_of(simulation).z;
}

TEST(Handling, AcceleratesLikeAV8CoupeInAStraightLine) {
  const World world = strip();
  Simulation simulation(world, coupe());
  put_car(simulation, {0, -3900}, 0);
  while (speed_of(simulation) < 26.82f && simulation.state().step < 2400) {
    simulation.step({.throttle = 1});
  }
  EXPECT_NEAR(ratio(simulation.state().step, steps_per_second), 4.8f, 0.38f);
  run_for(simulation, 70, {.throttle = 1});
  EXPECT_NEAR(speed_of(simulation) * kmh_per_m_s, 280, 25);
  EXPECT_GE(simulation.state().car.drivetrain.gear, 5);
  EXPECT_NEAR(position_of(simulation).x, 0, 0.5f);
}

TEST(Handling, StopsSoonestOnAsphaltThenGravelThenGrass) {
  const World world = strip("", R"(, "road_style": {"asphalt_width_m": 6, "bed_width_m": 16})");
  const float asphalt_m = stopping_distance_m(world, 0);
  const float gravel_m = stopping_distance_m(world, 5.5f);
  EXPECT_NEAR(asphalt_m, 36.7f, 2.9f);
  EXPECT_GT(gravel_m, asphalt_m * 1.3f);
  EXPECT_GT(stopping_distance_m(world, 30), gravel_m * 1.1f);
}

TEST(Handling, AHeldKeyCornersHardAtAnySpeedWithoutSpinning) {
  for (const float speed_m_s : {12.0f, 22.0f, 35.0f, 50.0f}) {
    for (const float throttle : {0.0f, 0.3f}) {
      Simulation simulation(airfield(), coupe());
      put_car(simulation, {-150, 0}, 0, speed_m_s);
      EXPECT_LT(worst_slide(simulation, 2, {.steer = 1, .throttle = throttle}), 12 * degree)
          << speed_m_s;
      const BodyState before = simulation.state().car.body;
      simulation.step({.steer = 1, .throttle = throttle});
      const Vec3 change = simulation.state().car.body.velocity - before.velocity;
      EXPECT_NEAR(dot(change, before.pose.left()) / step_s / gravity_m_s2, 0.94f, 0.12f)
          << speed_m_s << " " << throttle;
    }
  }
}

TEST(Handling, NoMashingOfKeysSpinsItAndLettingGoStraightensIt) {
  Random random{5};
  for (int trial = 0; trial < 40; ++trial) {
    Simulation simulation(airfield(), coupe());
    put_car(simulation, {0, 0}, 0, random.between(15, 50));
    for (int press = 0; press < 6; ++press) {
      const uint32_t pedal = random.below(4);
      const Controls keys{static_cast<float>(random.below(3)) - 1, pedal < 2 ? 1.0f : 0.0f,
                          pedal == 2 ? 1.0f : 0.0f};
      if (speed_of(simulation) < 10) break;
      ASSERT_LT(worst_slide(simulation, random.between(0.2f, 0.9f), keys), 32 * degree) << trial;
    }
    run_for(simulation, 2);
    ASSERT_LT(slide_of(simulation), 1.5f * degree) << trial;
  }
}

TEST(Handling, TheHandbrakeStartsASlideThatGrowsAndCanBeCaught) {
  float last_rad = 0;
  for (const float pull_s : {0.25f, 0.45f, 0.65f}) {
    Simulation simulation(airfield(), coupe());
    put_car(simulation, {0, 0}, 0, 22);
    run_for(simulation, 0.3f, {.steer = 1});
    run_for(simulation, pull_s, {.steer = 1, .handbrake = true});
    const float slide_rad = worst_slide(simulation, 0.4f, {.steer = -1});
    EXPECT_GT(slide_rad, last_rad + 4 * degree);
    last_rad = slide_rad;
    EXPECT_LT(worst_slide(simulation, 2, {}), 60 * degree);
    EXPECT_LT(slide_of(simulation), 2 * degree);
    EXPECT_GT(simulation.state().car.local_velocity().z, 6);
  }
  EXPECT_GT(last_rad, 20 * degree);
}

TEST(Handling, TheBrakeReversesFromRest) {
  Simulation simulation(airfield(), coupe());
  put_car(simulation, {0, 0}, 0, 10);
  run_for(simulation, 8, {.brake = 1});
  EXPECT_EQ(simulation.state().car.drivetrain.gear, -1);
  EXPECT_NEAR(simulation.state().car.local_velocity().z, -10, 2);
  run_for(simulation, 4, {.throttle = 1});
  EXPECT_GT(simulation.state().car.local_velocity().z, 5);
}

TEST(Handling, AStoppedCarDoesNotCreepOnFifteenDegrees) {
  const World world = strip("", R"(, "land": {"hills": [{"wavelength_m": 400, "height_m": 50}]})");
  Vec2 spot{100, 0};
  const auto slope_at = [&](Vec2 point) {
    return std::acos(world.ground.normal(point, world.ground.height(point)).y);
  };
  while (std::abs(slope_at(spot) - 15 * degree) > 0.3f * degree && spot.x < 1e5f) {
    spot += Vec2{3, 1};
  }
  ASSERT_NEAR(slope_at(spot), 15 * degree, 0.3f * degree);
  const float downhill = yaw_of(on_map(world.ground.normal(spot, world.ground.height(spot))));
  for (const float turn : {0.0f, pi / 2, pi}) {
    Simulation simulation(world, coupe());
    put_car(simulation, spot, downhill + turn);
    run_for(simulation, 6, {.brake = 1, .handbrake = true});
    const Vec3 parked = position_of(simulation);
    run_for(simulation, 60);
    EXPECT_LT(distance(position_of(simulation), parked), 0.01f) << turn;
  }
}

}  // namespace
}  // namespace lowbeam
