#include "sim/crash.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "game/drive.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

constexpr float shop_wall_x = -26.8f;

const World& station() {
  static const World world = station_world();
  return world;
}

const Damage& damage_of(const Simulation& simulation) { return simulation.state().car.damage; }

float deepest_dent_m(const Damage& damage) {
  float deepest_m = 0;
  for (const Dent& dent : damage.dents) {
    deepest_m = std::max(deepest_m, distance(damage.dented(dent.centre), dent.centre));
  }
  return deepest_m;
}

float total_wear(const Damage& damage) {
  float sum = damage.engine_wear_m_s;
  for (const PanelState& panel : damage.panels) sum += panel.wear_m_s;
  return sum;
}

// Square into the back wall of the station's shop, with the nose starting just short of it.
void hit_wall(Simulation& simulation, float kmh) {
  put_car(simulation, {shop_wall_x - 7 - 2.6f, 0}, pi / 2, kmh / kmh_per_m_s);
  run_for(simulation, 0.5f);
  run_for(simulation, 3, {.handbrake = true});
}

// Starts again elsewhere, with `damage`.
void put_wreck(Simulation& simulation, const Damage& damage, Vec2 spot, float speed_m_s) {
  put_car(simulation, spot, 0, speed_m_s);
  SimState state = simulation.state();
  state.car.damage = damage;
  simulation.restore(state);
}

Damage worn(Panel panel, float wear_m_s) {
  Damage damage;
  damage.panels[index_of(panel)].wear_m_s = wear_m_s;
  return damage;
}

TEST(Crash, ANudgeLeavesNoMarkAndDamageGrowsWithSpeed) {
  Simulation simulation(station(), coupe());
  hit_wall(simulation, 5);
  EXPECT_EQ(simulation.state().tally.impacts, 1);
  EXPECT_TRUE(damage_of(simulation).is_unharmed());
  Damage last;
  for (const float kmh : {15.0f, 30.0f, 50.0f, 90.0f, 160.0f}) {
    hit_wall(simulation, kmh);
    const Damage& damage = damage_of(simulation);
    EXPECT_GT(deepest_dent_m(damage), deepest_dent_m(last)) << kmh;
    EXPECT_GT(total_wear(damage), total_wear(last)) << kmh;
    EXPECT_GE(damage.lost_mass_kg(), last.lost_mass_kg()) << kmh;
    EXPECT_LT(damage.dented({0, 0.5f, 2.2f}).z, 2.2f);
    EXPECT_EQ(damage.dented({0, 0.5f, -2.2f}).z, -2.2f);
    last = damage;
  }
  EXPECT_LT(last.health(), 0.5f);
  for (const Panel panel : {Panel::FrontBumper, Panel::Bonnet}) {
    EXPECT_EQ(last.panel(panel).condition, Condition::Off);
  }
  for (const Panel panel : {Panel::LeftHeadlamp, Panel::Windscreen}) {
    EXPECT_EQ(last.panel(panel).condition, Condition::Gone);
  }
}

TEST(Crash, ABlowHarmsTheSideThatTookItAndTheSameCrashGivesTheSameWreck) {
  const World world = strip(R"(, "planted": [[0, 100]])");
  const auto wreck = [&] {
    Simulation simulation(world, coupe());
    put_car(simulation, {-0.65f, 95}, 0, 12);
    run_for(simulation, 3);
    return simulation.state();
  };
  const SimState state = wreck();
  EXPECT_EQ(state.car.damage.panel(Panel::LeftHeadlamp).condition, Condition::Gone);
  EXPECT_TRUE(state.car.damage.has(Panel::RightHeadlamp));
  EXPECT_EQ(state.car.damage.panel(Panel::LeftTailLamp).condition, Condition::Sound);
  EXPECT_GT(state.car.damage.dents[0].centre.x, 0.3f);
  EXPECT_EQ(wreck().hash(), state.hash());
}

TEST(Crash, GlassCrazesBeforeItShatters) {
  Damage damage;
  std::vector<Condition> seen;
  for (int blow = 0; blow < 12; ++blow) {
    take_blow(damage, coupe(), {coupe().shape.panel(Panel::Windscreen).centre, -up_axis, 0, 4});
    Condition& condition = damage.panels[index_of(Panel::Windscreen)].condition;
    condition = due_condition(damage, Panel::Windscreen);
    if (seen.empty() || seen.back() != condition) seen.push_back(condition);
  }
  EXPECT_EQ(seen, (std::vector{Condition::Sound, Condition::Loose, Condition::Gone}));
}

TEST(Crash, LoosePanelsSwingOnTheirHingesAndThenTearOff) {
  for (const auto& [panel, wear_m_s] : {std::pair{Panel::LeftDoor, 5.0f},
                                        {Panel::Bonnet, 7.0f},
                                        {Panel::Boot, 5.0f},
                                        {Panel::RearBumper, 4.0f}}) {
    Simulation simulation(airfield(), coupe());
    put_wreck(simulation, worn(panel, wear_m_s), {0, -250}, 25);
    float widest_rad = 0;
    int step = 0;
    for (; damage_of(simulation).has(panel) && step < 40 * steps_per_second; ++step) {
      const bool braking = step % 720 > 600;
      simulation.step({.throttle = braking ? 0 : 0.7f, .brake = braking ? 1.0f : 0});
      widest_rad = std::max(widest_rad, damage_of(simulation).panel(panel).angle_rad);
    }
    EXPECT_GT(step, steps_per_second) << index_of(panel);
    EXPECT_GT(widest_rad, 0.15f) << index_of(panel);
    run_for(simulation, 10, {.handbrake = true});
    const LooseBody* part = simulation.state().loose.find(Loose::Panel, index_of(panel));
    ASSERT_NE(part, nullptr) << index_of(panel);
    EXPECT_TRUE(part->is_asleep()) << index_of(panel);
    EXPECT_EQ(damage_of(simulation).has(Panel::LeftWindow), panel != Panel::LeftDoor);
  }
}

TEST(Crash, DamageChangesSteeringGripAndPower) {
  const auto after = [](const Damage& damage, float speed_m_s, const Controls& controls) {
    Simulation simulation(airfield(), coupe());
    put_wreck(simulation, damage, {0, 0}, speed_m_s);
    run_for(simulation, 2.5f, controls);
    return simulation.state().car.body;
  };
  const auto sideways_g = [](const BodyState& body) {
    return std::abs(body.spin_rad_s.y) * length(body.velocity) / gravity_m_s2;
  };
  const Damage bent = worn(Panel::FrontLeftWheel, 12);
  EXPECT_NEAR(after({}, 20, {}).pose.position.x, 0, 0.01f);
  EXPECT_GT(after(bent, 20, {}).pose.position.x, 1);
  EXPECT_LT(sideways_g(after(bent, 25, {.steer = -1})),
            0.92f * sideways_g(after({}, 25, {.steer = -1})));
  const float whole_m_s = after({}, 20, {.throttle = 1}).velocity.z - 20;
  EXPECT_LT(after({.engine_wear_m_s = 40}, 20, {.throttle = 1}).velocity.z - 20, 0.5f * whole_m_s);
  EXPECT_LT(after(worn(Panel::RearLeftWheel, 30), 20, {.throttle = 1}).velocity.z - 20,
            0.7f * whole_m_s);
}

TEST(Crash, ResetRefitsWheelsAndOnlyAFillingStationRepairs) {
  Simulation simulation(station(), coupe());
  hit_wall(simulation, 200);
  ASSERT_FALSE(damage_of(simulation).has(Panel::FrontLeftWheel));
  simulation.step({.reset = true});
  run_for(simulation, 5, {.throttle = 1});
  EXPECT_GT(speed_of(simulation), 5);
  EXPECT_EQ(damage_of(simulation).panel(Panel::FrontLeftWheel).condition, Condition::Loose);
  run_for(simulation, 8, {.handbrake = true});
  EXPECT_FALSE(damage_of(simulation).has(Panel::FrontBumper));

  put_wreck(simulation, damage_of(simulation), {-11.5f, 0}, 0);
  run_for(simulation, 1.5f);
  EXPECT_TRUE(damage_of(simulation).is_unharmed());
  EXPECT_TRUE(damage_of(simulation).has(Panel::FrontBumper));
}

double energy_j(const Simulation& simulation) {
  const auto of = [](const BodyState& body, float mass_kg, Vec3 inertia_kg_m2) -> double {
    const Vec3 spin = conjugate(body.pose.rotation) * body.spin_rad_s;
    return mass_kg * (length_squared(body.velocity) / 2 + gravity_m_s2 * body.pose.position.y) +
           dot(inertia_kg_m2, spin * spin) / 2;
  };
  const CarSpec& spec = simulation.car_spec();
  double sum_j = of(simulation.state().car.body,
                    spec.mass_kg - damage_of(simulation).lost_mass_kg(), spec.inertia_kg_m2);
  for (const LooseBody& body : simulation.state().loose.slots) {
    sum_j += of(body.state, body.mass_kg, body.inertia_kg_m2());
  }
  return sum_j;
}

// Every car, sliding at any angle into a trunk or a wall.
TEST(Crash, AThousandGiveNoNaNNoTunnellingAndNoEnergy) {
  constexpr Vec2 trunk{60, 0};
  constexpr Rectangle shop{{shop_wall_x - 3.5f, 0}, {0, 1}, {3.5f, 7.5f}};
  WorldFile file = station().file;
  file.woods.planted = {trunk};
  const World world = build_world(file);
  Random random{11};
  int trial = 0;
  int wrecks = 0;
  for (const EmbeddedFile& car : built_in_cars()) {
    Simulation simulation(world, built_in_car(car.name).spec);
    for (int i = 0; i < 112; ++i, ++trial) {
      const bool at_trunk = i % 2 == 0;
      const float heading = at_trunk ? random.spread(pi) : pi / 2 + random.spread(0.7f);
      const Vec2 way = direction_of(heading);
      const Vec2 target = at_trunk ? trunk + left_of(way) * random.spread(0.7f)
                                   : shop.centre + Vec2{-3.5f, random.spread(4)};
      const float speed_m_s = (i < 20 ? 250 : random.between(20, 250)) / kmh_per_m_s;
      put_car(simulation, target - way * 5.0f, heading + (i % 3 == 0 ? random.spread(pi) : 0));
      SimState start = simulation.state();
      start.car.body.velocity = at_height(way * speed_m_s, 0);
      simulation.restore(start);
      const double before_j = energy_j(simulation);
      for (int step = 0; step < 150; ++step) {
        simulation.step({.handbrake = true, .assists = {.anti_lock = false}});
        const Vec3 centre = position_of(simulation);
        ASSERT_LE(energy_j(simulation), before_j + 1) << trial;  // which NaN fails too
        ASSERT_GT(centre.y, 0.05f) << trial;
        ASSERT_TRUE(centre.y > 4 || (distance(on_map(centre), trunk) > 0.4f &&
                                     shop.edge_distance(on_map(centre)) > 0.3f))
            << trial;
        for (const LooseBody& part : simulation.state().loose.slots) {
          ASSERT_GE(part.state.pose.position.y, 0) << trial << " part " << part.id;
        }
      }
      wrecks += damage_of(simulation).lost_mass_kg() > 0 ? 1 : 0;
    }
  }
  EXPECT_GE(trial, 1000);
  EXPECT_GT(wrecks, 700);
}

TEST(Crash, LooseBodiesAreBoundedAndTheOldestMakesWay) {
  LooseBodies loose;
  loose.add({.kind = Loose::Traffic, .id = 7});
  for (uint32_t id = 0; id < 100; ++id) loose.add({.kind = Loose::Prop, .id = id, .born_step = id});
  EXPECT_NE(loose.find(Loose::Traffic, 7), nullptr);
  EXPECT_NE(loose.find(Loose::Prop, 101 - max_loose_bodies), nullptr);
  EXPECT_EQ(loose.find(Loose::Prop, 100 - max_loose_bodies), nullptr);
}

}  // namespace
}  // namespace lowbeam
