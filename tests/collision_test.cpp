#include <gtest/gtest.h>

#include "core/random.hpp"
#include "sim/crash.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

// The front of the hull on the car's centre line, as folded.
Vec3 nose_of(const Simulation& simulation) {
  const CarState& car = simulation.state().car;
  const Vec3 corner = std::ranges::max(corners_of(simulation.car_spec(), car.damage), {},
                                       [](Vec3 point) { return point.z; });
  return car.body.pose.to_world(corner * Vec3{0, 1, 1});
}

float energy_of(const Simulation& simulation) {
  const BodyState& body = simulation.state().car.body;
  const CarSpec& spec = simulation.car_spec();
  const Vec3 spin = conjugate(body.pose.rotation) * body.spin_rad_s;
  return spec.mass_kg * (length_squared(body.velocity) / 2 + gravity_m_s2 * body.pose.position.y) +
         dot(spec.inertia_kg_m2, spin * spin) / 2;
}

TEST(Collision, EachTrunkStopsTheCarAtItsOwnBarkAtAnySpeed) {
  const World world =
      strip(R"(, "planted": [[0, 100], [0, 200], [0, 300], [0, 400], [0, 500], [0, 600]])");
  for (const Vec2 spot : world.file.woods.planted) {
    const float radius_m = trunk_radius_m(scatter_trees(world, cell_of(spot, tile_m)).at(0));
    for (const float speed_m_s : {4.0f, 30.0f, 85.0f}) {
      Simulation simulation(world, coupe());
      put_car(simulation, {0, spot.y - 4 - speed_m_s * 0.6f}, 0, speed_m_s);
      float furthest_m = 0;
      for (int i = 0; i < 240; ++i) {
        simulation.step({});
        furthest_m = std::max(furthest_m, nose_of(simulation).z);
      }
      EXPECT_NEAR(furthest_m, spot.y - radius_m, 0.04f + speed_m_s * 0.003f) << speed_m_s;
      EXPECT_GE(simulation.state().tally.impacts, 1);
    }
  }
}

TEST(Collision, ATrunkThatIsMissedByAHandIsMissed) {
  const World world = strip(R"(, "planted": [[0, 100]])");
  const float reach_m = trunk_radius_m(scatter_trees(world, {0, 1}).at(0)) + 0.96f;
  for (const float gap_m : {-0.1f, 0.1f}) {
    Simulation simulation(world, coupe());
    put_car(simulation, {reach_m + gap_m, 70}, 0, 40);
    run_for(simulation, 1.5f);
    EXPECT_EQ(simulation.state().tally.impacts > 0, gap_m < 0);
  }
}

TEST(Collision, BouldersAndBuildingsAreSolid) {
  WorldFile file = station_world().file;
  file.woods.boulders_per_hectare = 14;
  const World world = build_world(file);
  std::vector<Vec2> targets{{-30.3f, 0}};  // the middle of the shop
  for_each_cell({2, 0}, {4, 2}, [&](Int2 tile) {
    for (const Scattered& boulder : scatter_boulders(world, tile)) {
      targets.push_back(on_map(boulder.position));
    }
  });
  ASSERT_GT(targets.size(), 30);
  for (const Vec2 target : targets) {
    for (const float speed_m_s : {12.0f, 70.0f}) {
      Simulation simulation(world, coupe());
      put_car(simulation, target + Vec2{7, 0}, -pi / 2, speed_m_s);
      run_for(simulation, 8 / speed_m_s);
      EXPECT_GE(simulation.state().tally.impacts, 1);
      EXPECT_LT(speed_of(simulation), speed_m_s * 0.95f);
    }
  }
}

TEST(Collision, ABlowNeverAddsEnergy) {
  const World world = strip(R"(, "planted": [[0, 100]])");
  Random random{3};
  for (int trial = 0; trial < 150; ++trial) {
    Simulation simulation(world, coupe());
    const float speed_m_s = 2 + 68 * square(random.unit());
    put_car(simulation, {random.spread(1), 96.5f}, 0, speed_m_s);
    const float before = energy_of(simulation);
    for (int i = 0; i < 180; ++i) {
      simulation.step({.handbrake = true});
      ASSERT_LE(energy_of(simulation), before + 1) << trial;
    }
  }
}

TEST(Collision, AFallOf200MetresEndsOnTheGroundAndResetRecoversIt) {
  Random random{4};
  for (int trial = 0; trial < 12; ++trial) {
    Simulation simulation(forest(), coupe());
    const Pose frame{random.in_cube(900) * Vec3{1, 0, 1} + up_axis * 210.0f,
                     turn_about(normalize(random.in_cube(1)), 2.5f)};
    simulation.restore({.car = car_at(simulation.car_spec(), frame)});
    for (int i = 0; i < 14 * steps_per_second; ++i) {
      simulation.step({});
      ASSERT_GT(position_of(simulation).y, forest().ground.height(on_map(position_of(simulation))))
          << trial;
    }
    const uint32_t impacts = simulation.state().tally.impacts;
    simulation.step({.reset = true});
    run_for(simulation, 2);
    EXPECT_GT(simulation.state().car.body.pose.up().y, 0.98f);
    EXPECT_EQ(simulation.state().car.wheels_on_asphalt, 4);
    EXPECT_LT(speed_of(simulation), 0.05f);
    EXPECT_EQ(simulation.state().tally.impacts, impacts);
  }
}

TEST(Collision, NothingStopsTheCarAtTheEdgeOfTheMap) {
  WorldFile file = forest().file;
  file.land.mountains.clear();
  file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0};
  const World world = build_world(file);
  Simulation simulation(world, coupe());
  put_car(simulation, {320, 0}, pi / 2);
  for (int i = 0; i < 120 * steps_per_second; ++i) {
    simulation.step({.throttle = speed_of(simulation) < 12 ? 0.5f : 0});
  }
  EXPECT_GT(length(position_of(simulation)), 1200);
}

}  // namespace
}  // namespace lowbeam
