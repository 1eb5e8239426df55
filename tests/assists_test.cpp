#include <gtest/gtest.h>

#include "core/random.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

const CarState& car_of(const Simulation& simulation) { return simulation.state().car; }

// Signed: positive with the tail out to the right, as in a left-hand drift.
float drift_of(const Simulation& simulation) {
  const Vec3 velocity = car_of(simulation).local_velocity();
  return std::atan2(-velocity.x, velocity.z);
}

TEST(Assists, AntiLockKeepsTheWheelsTurningAndTheCarSteering) {
  for (const bool anti_lock : {true, false}) {
    Simulation simulation(airfield(), coupe());
    put_car(simulation, {0, 0}, 0, 30);
    const Assists assists{.anti_lock = anti_lock};
    run_for(simulation, 0.5f, {.brake = 1, .assists = assists});
    run_for(simulation, 1.2f, {.steer = 1, .brake = 1, .assists = assists});
    EXPECT_EQ(car_of(simulation).wheels[0].spin_rad_s > 10, anti_lock);
    EXPECT_EQ(position_of(simulation).x > 1, anti_lock) << position_of(simulation).x;
  }
}

TEST(Assists, TheDrivenWheelsSpinOnlyWithoutTractionControl) {
  for (const auto& [name, front, rear] :
       {std::tuple{"coupe", false, true}, {"hot-hatch", true, false}, {"tourer", true, true}}) {
    for (const bool traction : {true, false}) {
      const World world = strip();
      Simulation simulation(world, built_in_car(name).spec, {.rain = 1});
      put_car(simulation, {50, 0}, 0, 3);
      run_for(simulation, 1.2f, {.throttle = 1, .assists = {.traction = traction}});
      EXPECT_EQ(car_of(simulation).wheels[0].slide_m_s > 3, front && !traction) << name;
      EXPECT_EQ(car_of(simulation).wheels[2].slide_m_s > 3, rear && !traction) << name;
    }
  }
}

TEST(Assists, StabilityAndCounterSteerEachNarrowASlide) {
  const auto widest_rad = [](const Assists& assists) {
    Simulation simulation(airfield(), coupe());
    put_car(simulation, {0, 0}, 0, 25);
    run_for(simulation, 0.3f, {.steer = 1, .assists = assists});
    run_for(simulation, 0.4f, {.steer = 1, .handbrake = true, .assists = assists});
    float widest = 0;
    for (int step = 0; step < 150; ++step) {
      simulation.step({.assists = assists});
      widest = std::max(widest, drift_of(simulation));
    }
    return widest;
  };
  const float unaided_rad = widest_rad(simulation_assists);
  EXPECT_LT(widest_rad({.traction = false, .counter_steer = false}), 0.9f * unaided_rad);
  EXPECT_LT(widest_rad({.traction = false, .stability = false}), 0.9f * unaided_rad);
}

TEST(Assists, HoldingTwoKeysHoldsADriftAndLettingGoEndsIt) {
  for (const std::string_view name : {"coupe", "saloon", "supercar", "rally"}) {
    Simulation simulation(airfield(), built_in_car(name).spec);
    put_car(simulation, {0, 300}, 0, 18);
    run_for(simulation, 0.3f, {.steer = 1});
    run_for(simulation, 0.45f, {.steer = 1, .handbrake = true});
    float narrowest_rad = pi;
    float widest_rad = 0;
    for (int step = 0; step < 10 * steps_per_second; ++step) {
      simulation.step({.steer = 1, .throttle = 1});
      narrowest_rad = std::min(narrowest_rad, drift_of(simulation));
      widest_rad = std::max(widest_rad, drift_of(simulation));
    }
    EXPECT_GT(narrowest_rad, 12 * degree) << name;
    EXPECT_LT(widest_rad, 50 * degree) << name;
    EXPECT_GT(speed_of(simulation), 9) << name;
    run_for(simulation, 2);
    EXPECT_LT(std::abs(drift_of(simulation)), 2 * degree) << name;
  }
}

TEST(Assists, ADriverCanHoldADriftWithNone) {
  Simulation simulation(airfield(), coupe());
  put_car(simulation, {0, 300}, 0, 14);
  Controls controls{.steer = 0.3f,
                    .throttle = 1,
                    .direct_steering = true,
                    .manual_gears = true,
                    .assists = simulation_assists};
  constexpr float wanted_rad = 25 * degree;
  while (drift_of(simulation) < 0.5f * wanted_rad && simulation.state().step < 300) {
    simulation.step(controls);
  }
  for (int step = 0; step < 8 * steps_per_second; ++step) {
    const float before_rad = drift_of(simulation);
    simulation.step(controls);
    const float over_rad =
        drift_of(simulation) - wanted_rad + 0.3f * (drift_of(simulation) - before_rad) / step_s;
    controls.steer = -(0.6f * drift_of(simulation) + 1.5f * over_rad) / coupe().steering_lock_rad;
    controls.throttle = saturate(0.65f - 2 * over_rad);
    ASSERT_NEAR(drift_of(simulation), wanted_rad, 15 * degree) << step;
  }
}

TEST(Gears, ManualOnesChangeOnlyWhenAskedAndNeverOverRev) {
  const World world = strip();
  Simulation simulation(world, coupe());
  put_car(simulation, {0, 0}, 0);
  const auto shift = [&](int way) {
    simulation.step({.manual_gears = true, .shift = way});
    return car_of(simulation).drivetrain.gear;
  };
  EXPECT_EQ(shift(-1), -1);
  run_for(simulation, 1, {.throttle = 1, .manual_gears = true});
  EXPECT_LT(simulation.state().car.local_velocity().z, -1.5f);
  EXPECT_EQ(shift(1), -1);
  run_for(simulation, 2, {.brake = 1, .manual_gears = true});
  EXPECT_EQ(shift(1), 1);
  run_for(simulation, 8, {.throttle = 1, .manual_gears = true});
  EXPECT_TRUE(is_on_limiter(car_of(simulation).drivetrain, coupe().engine));
  EXPECT_EQ(shift(1), 2);
  run_for(simulation, 3, {.throttle = 1, .manual_gears = true});
  EXPECT_EQ(shift(-1), 2);
}

TEST(Boost, AddsPowerForAFewSecondsInTheCarsThatHaveIt) {
  const World world = strip();
  for (const auto& [name, has_boost] : {std::pair{"rally", true}, {"coupe", false}}) {
    const CarSpec spec = built_in_car(name).spec;
    const auto gain_m_s = [&](bool boost) {
      Simulation simulation(world, spec);
      put_car(simulation, {0, 0}, 0, 30);
      run_for(simulation, 4.5f, {.throttle = 1, .boost = boost});
      EXPECT_EQ(car_of(simulation).boosting, 0);
      return speed_of(simulation) - 30;
    };
    EXPECT_EQ(gain_m_s(true) > 1.15f * gain_m_s(false), has_boost) << name;
  }
}

TEST(Handling, WeightMovesForwardUnderBrakingAndOutwardInABend) {
  Simulation simulation(airfield(), coupe());
  const auto load_n = [&](size_t wheel) { return car_of(simulation).wheels[wheel].load_n; };
  put_car(simulation, {0, 0}, 0, 30);
  run_for(simulation, 1, {.brake = 1});
  EXPECT_GT(load_n(0), 1.25f * coupe().load_at_rest_n(0));
  put_car(simulation, {0, 0}, 0, 25);
  run_for(simulation, 1.5f, {.steer = 1});
  EXPECT_GT(load_n(1), 2 * load_n(0));
}

TEST(Handling, NoMashingOfKeysSpinsOrRollsAnyCar) {
  for (const EmbeddedFile& car : built_in_cars()) {
    Simulation simulation(airfield(), built_in_car(car.name).spec);
    Random random{6};
    for (int trial = 0; trial < 8; ++trial) {
      put_car(simulation, {0, 0}, 0, random.between(15, 42));
      for (int press = 0; press < 6 && speed_of(simulation) > 10; ++press) {
        const uint32_t pedal = random.below(4);
        const Controls keys{static_cast<float>(random.below(3)) - 1, pedal < 2 ? 1.0f : 0.0f,
                            pedal == 2 ? 1.0f : 0.0f};
        for (uint32_t steps = 24 + random.below(84); steps > 0 && speed_of(simulation) > 3;
             --steps) {
          simulation.step(keys);
          ASSERT_LT(std::abs(drift_of(simulation)), 32 * degree) << car.name << " " << trial;
          ASSERT_GT(car_of(simulation).body.pose.up().y, 0.98f) << car.name << " " << trial;
        }
      }
    }
  }
}

}  // namespace
}  // namespace lowbeam
