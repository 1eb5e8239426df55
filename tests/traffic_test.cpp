#include <numeric>
#include <utility>

#include <gtest/gtest.h>

#include "game/drive.hpp"
#include "towns.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

constexpr Vec2 mid_block{240, 240};

void expect_sound(const TrafficAudit& audit, double least_kmh = 15) {
  EXPECT_EQ(audit.collisions(), 0);
  EXPECT_GT(audit.mean_kmh(), least_kmh);
  EXPECT_LT(audit.longest_wait_s(), 180);
}

Spot stance_of(const Fleet& fleet, uint32_t car) {
  return fleet.stance(fleet.car(car), fleet.motion(car).along_m);
}

// Calls `visit(car, turn)` as each car's nose goes over a stop line.
void watch_stop_lines(TrafficRig& rig, float seconds, const auto& visit) {
  std::vector<bool> was_over(rig.fleet().size());
  rig.run_for(seconds, [&] {
    for (uint32_t i = 0; i < rig.fleet().size(); ++i) {
      const uint32_t held = rig.fleet().car(i).turn;
      const Turn* turn = held == no_index ? nullptr : &rig.fleet().graph().turns()[held];
      const bool is_over =
          turn != nullptr && rig.fleet().bumper(2 * i, 1).along_m > -turn->path.length_m;
      if (is_over && !was_over[i]) visit(i, *turn);
      was_over[i] = is_over;
    }
  });
}

TEST(TrafficAudit, CountsEachOverlapOnceAndTheLongestWait) {
  const auto car = [](uint32_t id, Vec2 spot, Vec2 heading, float height_m = 0) {
    return TrafficAudit::Sighting{{{spot, heading, {0.9f, 2.2f}}, height_m, heading * 5.0f}, id};
  };
  TrafficAudit audit;
  audit.record(
      0, std::array{car(0, {0, 0}, {0, 1}), car(1, {1.9f, 0}, {0, 1}), car(2, {0, 0}, {1, 0}, 7)});
  EXPECT_EQ(audit.collisions(), 0) << "side by side, and on a bridge";
  for (const double time_s : {1, 200}) {
    audit.record(time_s, std::array{car(0, {0, 0}, {0, 1}), car(1, {3, 2}, {1, 0})});
  }
  EXPECT_EQ(audit.collisions(), 1);
  EXPECT_EQ(audit.longest_wait_s(), 200);
  EXPECT_NEAR(audit.mean_kmh(), 18, 0.01);
}

TEST(TrafficAudit, CatchesADriverWhoIsMadeToRunIntoAQueue) {
  TrafficRig rig(grid_town({.cars = 150}), parked_at(mid_block));
  rig.run_for(60, [&] {
    for (TrafficCar& car : rig.state.cars) {
      if (car.entries[0].ahead != no_index && car.turn == no_index) car.accel_m_s2 = 1;
    }
  });
  EXPECT_GT(rig.audit.collisions(), 0);
}

TEST(Traffic, DrivesOnlySomeOfAGreatManyButIsAsBusyRoundThePlayer) {
  const auto cars_about = [](uint32_t cars, uint32_t driven) {
    const World town = grid_town({.cars = cars}, 36, 160);
    TrafficRig rig(town, parked_at({2480, 2480}));
    rig.run_for(5);
    EXPECT_EQ(rig.fleet().size(), driven);
    return rig.fleet().district_cars().size();
  };
  EXPECT_NEAR(ratio(cars_about(6000, 3000), cars_about(3000, 3000)), 2, 0.25);
}

TEST(Traffic, FlowsOnEitherSideAndKeepsToIt) {
  for (const bool left : {false, true}) {
    const World town = grid_town({left, 220}, 5, 160, left ? 2 : 3);
    TrafficRig rig(town, parked_at(mid_block));
    rig.run_for(600);
    expect_sound(rig.audit, 22);
    ASSERT_EQ(rig.fleet().size(), 220);
    for (uint32_t i = 0; i < rig.fleet().size(); ++i) {
      if (rig.fleet().car(i).turn != no_index) continue;
      const Spot car = stance_of(rig.fleet(), i);
      const RoadSample& road =
          town.roads().samples()[town.roads().nearest_sample(on_map(car.position))];
      EXPECT_EQ(dot(on_map(car.position) - road.position, left_of(on_map(car.forward))) > 1, left);
    }
  }
}

TEST(Traffic, FlowsThroughUntidyTowns) {
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    TrafficRig rig(untidy_town(seed, {seed % 2 == 0, 80}), parked_at({-90, 290}));
    rig.run_for(600);
    EXPECT_EQ(rig.fleet().size(), 80);
    expect_sound(rig.audit, 12);
  }
}

TEST(Traffic, FlowsOnRoadsWithNoJunctionAndLeavesOutThoseThatLeadNowhere) {
  RoadProfile one_way = default_profile(RoadClass::Street);
  one_way.lanes_back = 0;
  const auto cars_on = [](const RoadProfile& profile, bool closed) {
    WorldFile file = bare_town({.cars = 10});
    add_road(file, profile, {{0, 0}, {0, 300}, {300, 300}}, closed);
    TrafficRig rig(build_world(file), parked_at({100, 200}));
    rig.run_for(200);
    if (rig.fleet().size() > 0) expect_sound(rig.audit);
    return rig.fleet().size();
  };
  EXPECT_EQ(cars_on(default_profile(RoadClass::Street), false), 10);
  EXPECT_EQ(cars_on(one_way, true), 10);
  EXPECT_EQ(cars_on(one_way, false), 0);
}

TEST(Traffic, FlowsInTheMetroAndKeepsUpWithAFastPlayerUnseen) {
  const World metro = world_from(find_file(built_in_worlds(), "metro"));
  RoadUser flying = parked_at({-1400, -300}, {1, 0});
  flying.height_m = 100;
  TrafficRig rig(metro, flying);
  ASSERT_GE(rig.fleet().size(), 1000);
  rig.run_for(140);
  rig.player.velocity = {40, 0};
  std::vector<TrafficCar> before = rig.state.cars;
  uint32_t moved = 0;
  rig.run_for(45, [&] {
    if (rig.fleet().now % 12 != 0) return;
    for (uint32_t i = 0; i < before.size(); ++i) {
      const Vec2 spot = rig.state.cars[i].spot;
      if (distance(spot, before[i].spot) < 20) continue;
      ++moved;
      ASSERT_GT(distance(spot, rig.player.footprint.centre), 350);
      ASSERT_GT(distance(before[i].spot, rig.player.footprint.centre), 350);
    }
    before = rig.state.cars;
  });
  expect_sound(rig.audit);
  EXPECT_GT(moved, 100);
  EXPECT_GT(rig.fleet().near_cars().size(), 25);
}

TEST(Traffic, StopsForRedLightsIndicatesAndChangesLanes) {
  TrafficRig rig(grid_town({.cars = 220}), parked_at(mid_block));
  const LaneGraph& graph = rig.fleet().graph();
  int signalled = 0;
  int turning = 0;
  int changing = 0;
  std::vector<TrafficSnapshot> seen;
  watch_stop_lines(rig, 300, [&](uint32_t car, const Turn& turn) {
    if (const Signal& signal = graph.lanes()[turn.from].signal; signal.exists()) {
      ++signalled;
      EXPECT_NE(signal.aspect_at(rig.fleet().time_s()), Aspect::Red);
    }
    changing += static_cast<int>(std::ranges::count_if(
        rig.state.cars, [](const TrafficCar& other) { return other.sidestep.exists(); }));
    if (rig.fleet().car(car).remove != Remove::Near) return;
    rig.traffic.describe({}, 0, seen);
    const Vec2 in = on_map(graph.spot_on(turn, 0).forward);
    const auto side =
        static_cast<int>(std::round(dot(on_map(graph.spot_on(turn, 99).forward), left_of(in))));
    turning += std::abs(side);
    EXPECT_EQ(std::ranges::find(seen, car, &TrafficSnapshot::id)->indicator, side);
  });
  EXPECT_GT(signalled, 500);
  EXPECT_GT(turning, 50);
  EXPECT_GT(changing, 50);
}

TEST(Traffic, AQueueLeavesAGreenLightAsARealOneDoes) {
  // One-way rings that cross at signals, with more cars than the lights can pass.
  RoadProfile ring = default_profile(RoadClass::Avenue);
  ring.lanes_forward = 1;
  ring.lanes_back = 0;
  WorldFile file = bare_town({.cars = 160});
  add_road(
      file, ring,
      {{0, 0}, {0, 300}, {300, 600}, {600, 300}, {600, 0}, {600, -300}, {300, -600}, {0, -300}},
      true);
  add_road(file, ring,
           {{0, 0},
            {-300, 0},
            {-600, -300},
            {-300, -900},
            {400, -900},
            {900, -500},
            {900, 0},
            {600, 0},
            {300, 0}},
           true);
  TrafficRig rig(build_world(file), parked_at({100, 100}));
  rig.run_for(200);

  // As traffic engineers count it: from the fourth car on, among those that had stood in the queue
  // and go straight on.
  const LaneGraph& graph = rig.fleet().graph();
  struct Green {
    int cars = 0;
    double last_s = 0;
    bool has_turned = false;
  };
  std::vector<Green> greens(graph.lanes().size());
  std::vector<double> headways_s;
  watch_stop_lines(rig, 1000, [&](uint32_t, const Turn& turn) {
    const double now_s = rig.fleet().time_s();
    Green& green = greens[turn.from];
    if (now_s - green.last_s > 15) green = {};
    green.has_turned = green.has_turned || turn.side != 0;
    if (++green.cars > 4 && !green.has_turned && rig.fleet().count_in(turn.from) > 8) {
      headways_s.push_back(now_s - green.last_s);
    }
    green.last_s = now_s;
  });
  ASSERT_GT(headways_s.size(), 20);
  const double per_hour = 3600.0 * static_cast<double>(headways_s.size()) /
                          std::reduce(headways_s.begin(), headways_s.end());
  RecordProperty("cars_per_lane_hour", static_cast<int>(per_hour));
  EXPECT_GT(per_hour, 1500);
  EXPECT_LT(per_hour, 2100);
}

TEST(Traffic, GetsPastAParkedPlayerWithoutTouching) {
  const World town = grid_town({.cars = 220});
  for (const RoadUser& player : {parked_at({318.35f, 240}, {1, 0}),     // across a street's lane
                                 parked_at({154.75f, 240}, {1, 0}),     // and an avenue's
                                 parked_at({318.35f, 303}),             // at a stop line
                                 parked_at({318.35f, 180}, {1, 0}),     // just after a junction
                                 parked_at({318, 320}, {0.6f, 0.8f})})  // in it
  {
    SCOPED_TRACE(std::format("{} {}", player.footprint.centre.x, player.footprint.centre.y));
    TrafficRig rig(town, player);
    bool came_close = false;
    rig.run_for(400, [&] {
      came_close = came_close || std::ranges::any_of(rig.state.cars, [&](const TrafficCar& car) {
                     return distance(car.spot, player.footprint.centre) < 6;
                   });
    });
    EXPECT_TRUE(came_close);
    EXPECT_EQ(rig.state.cars_hit, 0);
    expect_sound(rig.audit);
  }
}

TEST(Traffic, BrakesAndHonksForAPlayerWhoBlocksTheRoad) {
  TrafficRig rig(grid_town({.cars = 220}), {{{320, 240}, {1, 0}, {1, 4}}});
  std::vector<TrafficSnapshot> seen;
  bool honked = false;
  rig.run_for(90, [&] {
    rig.traffic.describe({}, 0, seen);
    honked = honked || std::ranges::any_of(seen, [](const TrafficSnapshot& car) {
               return car.honking && car.braking;
             });
  });
  EXPECT_TRUE(honked);
  EXPECT_EQ(rig.state.cars_hit, 0);
}

TEST(Traffic, TheAutopilotDrivesAmongItAndStopsForRedLights) {
  const World town = grid_town({.cars = 220});
  Drive drive(town, {}, true);
  const LaneGraph& graph = drive.simulation().traffic().fleet().graph();
  int signals_passed = 0;
  for (Vec3 nose{0}; drive.snapshot().time_s < 300;) {
    drive.advance(0.1);
    const Vec3 before =
        std::exchange(nose, drive.snapshot().car.pose.to_world(forward_axis * 2.0f));
    for (const Lane& lane : graph.lanes()) {
      const Spot line = graph.paths().spot(lane.path, lane.path.length_m);
      if (lane.signal.exists() && distance(nose, line.position) < 2.2f &&
          dot(before - line.position, line.forward) < 0 &&
          dot(nose - line.position, line.forward) >= 0) {
        ++signals_passed;
        EXPECT_NE(lane.signal.aspect_at(drive.snapshot().time_s), Aspect::Red);
      }
    }
  }
  const SimState& state = drive.simulation().state();
  EXPECT_GT(signals_passed, 1);
  EXPECT_GT(state.tally.distance_m(), 1300);
  EXPECT_EQ(state.traffic.cars_hit, 0);
  EXPECT_EQ(state.tally.resets, 0);
}

// Flat out along the first street, whatever is in it.
constexpr Controls ram{.throttle = 1};

TEST(Traffic, ACarThatIsHitTakesThePlayersMomentum) {
  const World town = grid_town({.cars = 400}, 3, 900);
  Simulation simulation(town, coupe());
  while (simulation.state().traffic.cars_hit == 0) {
    ASSERT_LT(simulation.state().step, 20 * steps_per_second);
    simulation.step(ram);
  }
  const LooseBody& wreck =
      *std::ranges::find(simulation.state().loose.slots, Loose::Traffic, &LooseBody::kind);
  const float player_m_s = simulation.state().car.body.velocity.z;
  const float wreck_m_s = wreck.state.velocity.z;
  ASSERT_GT(player_m_s - wreck_m_s, 5);
  run_for(simulation, 0.15f);
  const float lost_n_s = (player_m_s - simulation.state().car.body.velocity.z) * coupe().mass_kg;
  EXPECT_GT(lost_n_s, 2 * coupe().mass_kg);
  EXPECT_NEAR((wreck.state.velocity.z - wreck_m_s) * wreck.mass_kg, lost_n_s,
              0.25f * lost_n_s + 1500);
  EXPECT_EQ(simulation.state().tally.impacts, 0) << "those are with scenery";
}

TEST(Traffic, AResetPutsThePlayerInAGap) {
  const World town = grid_town({.cars = 400}, 3, 300);
  Simulation simulation(town, coupe());
  run_for(simulation, 30);
  const SimState start = simulation.state();
  for (uint32_t car = 0; car < start.traffic.cars.size(); car += 10) {
    SimState dropped = start;
    dropped.car.body.pose.position = at_height(start.traffic.cars[car].spot, 1);
    simulation.restore(dropped);
    simulation.step({.reset = true});
    run_for(simulation, 0.25f);
    ASSERT_EQ(simulation.state().traffic.cars_hit, 0) << car;
  }
}

TEST(Traffic, KeepsOnlySoManyWrecksAndPutsTheirCarsBack) {
  const World town = grid_town({.cars = 400}, 7);
  TrafficRig rig(town, {{{480, 480}, {0, 1}, {1, 2}}, 100});
  const auto wrecks = [&] {
    return std::ranges::count(rig.loose.slots, Loose::Traffic, &LooseBody::kind);
  };
  rig.run_for(1);
  while (rig.state.cars_hit < 2 * max_wrecks) {
    const std::span near = rig.fleet().near_cars();
    rig.player = parked_at(on_map(stance_of(rig.fleet(), near[near.size() / 2]).position));
    rig.run_for(0.5f, [&] {
      for (LooseBody& body : rig.loose.slots) body.state.velocity = Vec3{0};
    });
    ASSERT_LE(wrecks(), max_wrecks);
  }
  rig.player = parked_at({-600, 480});
  rig.run_for(20);
  EXPECT_EQ(wrecks(), 0);
  EXPECT_EQ(std::ranges::count(rig.state.cars, no_index, &TrafficCar::lane), 0);
}

TEST(Traffic, ReplaysFromAnyKeyframeOfAPileUp) {
  constexpr uint32_t steps = 20 * steps_per_second;
  const World town = grid_town({.cars = 400}, 4, 300);
  Simulation original(town, coupe());
  std::vector<SimState> keyframes;
  while (original.state().step < steps) {
    if (original.state().step % (7 * steps_per_keyframe) == 0) {
      keyframes.push_back(original.state());
    }
    original.step(ram);
  }
  ASSERT_GT(original.state().traffic.cars_hit, 0);
  Simulation replay(town, coupe());
  for (const SimState& keyframe : keyframes) {
    replay.restore(keyframe);
    while (replay.state().step < steps) replay.step(ram);
    ASSERT_EQ(replay.state().hash(), original.state().hash()) << "from step " << keyframe.step;
  }
  SimState changed = original.state();
  changed.traffic.cars.back().along_m += 0.01f;
  EXPECT_NE(changed.hash(), original.state().hash());
}

TEST(Traffic, IsDrawnSmoothlyAndIgnoresTheCamera) {
  const World town = grid_town({.cars = 220});
  Drive drive(town, {}, false);
  Drive other(town, {}, false);
  other.camera.view = View::Front;
  other.advance_to(20);
  std::vector<TrafficSnapshot> before;
  for (int frame = 0; frame < 20 * 165; ++frame) {
    drive.advance(1.0 / 165);
    for (const TrafficSnapshot& was : before) {
      const auto car = std::ranges::find(drive.snapshot().traffic, was.id, &TrafficSnapshot::id);
      if (car == drive.snapshot().traffic.end()) continue;
      ASSERT_LT(distance(car->pose.position, was.pose.position + was.velocity / 165.0f), 0.03f);
      ASSERT_GT(dot(car->pose.forward(), was.pose.forward()), 0.9998f);
    }
    before.clear();
    std::ranges::copy_if(
        drive.snapshot().traffic, std::back_inserter(before), [&](const TrafficSnapshot& car) {
          return distance(car.pose.position, drive.snapshot().car.pose.position) < 150;
        });
  }
  EXPECT_GT(before.size(), 3);
  EXPECT_EQ(drive.simulation().state().hash(), other.simulation().state().hash());
}

}  // namespace
}  // namespace lowbeam
