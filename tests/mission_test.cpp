#include <set>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "game/drive.hpp"
#include "game/mission_status.hpp"
#include "game/mission_trial.hpp"
#include "game/timeline.hpp"
#include "game/unlocks.hpp"
#include "sim/mission/pilot.hpp"
#include "world/course_survey.hpp"
#include "world/mission_maker.hpp"
#include "world/shortcuts.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

const World& island() {
  static const World world = world_from(find_file(built_in_worlds(), "coast"));
  return world;
}

std::array<const World*, 3> all_worlds() { return {&forest(), &metro(), &island()}; }

World strip_with(std::string_view mission) {
  return strip("", std::format(R"(, "missions": [{{"id": "m", {}}}])", mission));
}

void pilot_for(Simulation& simulation, float seconds) {
  MissionPilot pilot;
  for (int i = 0; i < static_cast<int>(seconds * steps_per_second); ++i)
    simulation.step(pilot.drive(simulation));
}

TEST(Missions, TheWorldsHaveEnoughAndNoTwoShareMostOfARoute) {
  size_t count = 0;
  std::set<MissionKind> kinds;
  for (const World* world : all_worlds()) {
    const std::vector<MissionSpec>& missions = world->file.pastimes->missions;
    const std::vector<float> shares = most_shared(*world, missions);
    for (size_t i = 0; i < missions.size(); ++i) {
      SCOPED_TRACE(missions[i].id);
      EXPECT_LE(shares[i], 0.5f);
      EXPECT_GT(missions[i].medals[0], 0);
      EXPECT_FALSE(missions[i].briefing.empty());
      EXPECT_LE(missions[i].needs, i) << "winning those before it must open it";
      EXPECT_FALSE(find_file(built_in_cars(), missions[i].car).empty());
      kinds.insert(missions[i].kind);
    }
    count += missions.size();
  }
  EXPECT_GE(count, 60);
  EXPECT_GE(metro().file.pastimes->missions.size(), 50);
  EXPECT_EQ(kinds.size(), mission_kind_names.size());
}

TEST(Missions, TheAutopilotWinsTheFirstOfEachKind) {
  std::set<MissionKind> tried;
  for (const World* world : {&forest(), &metro()}) {
    Simulation simulation(*world, coupe());
    for (uint32_t i = 0; i < simulation.missions().size(); ++i) {
      if (!tried.insert(simulation.missions()[i].kind).second) continue;
      try_mission(simulation, i, TestDriver::Autopilot);
      EXPECT_NE(status_of(simulation).medal, Medal::None) << simulation.missions()[i].id;
    }
  }
}

TEST(Missions, AParkedCarWinsNoKind) {
  for (const std::string_view kind : mission_kind_names) {
    const World world = strip_with(std::format(
        R"("kind": "{}", "laps": 1, "rivals": 1, "route": [[0, 0], [0, 90], [0, 180]])", kind));
    Simulation simulation(world, coupe());
    try_mission(simulation, 0, TestDriver::Parked);
    EXPECT_EQ(status_of(simulation).phase, kind == "lesson" ? Phase::Running : Phase::Lost) << kind;
  }
}

TEST(Missions, NovicesBeatADriverOnHalfThrottle) {
  Simulation simulation(forest(), coupe());
  const uint32_t sprint = find_mission(simulation.missions(), "last-bus-to-larch-hollow");
  ASSERT_EQ(simulation.missions()[sprint].skill, Skill::Novice);
  try_mission(simulation, sprint, TestDriver::HalfThrottle);
  EXPECT_EQ(simulation.state().mission.loss, Loss::Beaten);
  EXPECT_EQ(status_of(simulation).gates_passed, status_of(simulation).gate_count);
}

TEST(Missions, BetterRivalsGetFurther) {
  uint32_t furthest = 0;
  for (const Skill skill : {Skill::Novice, Skill::Club, Skill::Expert}) {
    WorldFile file = forest().file;
    file.pastimes.edit().missions = {
        {.id = "m", .route = {{20, 0, -255}, {226, 0, 226}}, .rivals = 1, .skill = skill}};
    const World world = build_world(file);
    Simulation simulation(world, coupe());
    simulation.start_mission(0, coupe());
    run_for(simulation, 25);
    const Rival& rival = simulation.state().mission.rivals[0];
    EXPECT_GT(rival.driver.point, furthest);
    EXPECT_TRUE(rival.car.damage.is_unharmed());
    furthest = rival.driver.point;
  }
}

TEST(Missions, ARivalOnItsRoofRecovers) {
  const World world = strip_with(R"("kind": "sprint", "rivals": 1, "route": [[0, 0], [0, 300]])");
  Simulation simulation(world, coupe());
  simulation.start_mission(0, coupe());
  SimState state = simulation.state();
  state.mission.rivals[0].car.body.pose = {{9, 1.5f, 40}, turn_about(forward_axis, pi)};
  simulation.restore(state);
  run_for(simulation, 30);
  EXPECT_EQ(simulation.state().mission.rivals[0].has_finished, 1);
}

TEST(Missions, StartingGivesTheSameBitsWhateverCameBeforeAndKeyframesRestore) {
  Simulation fresh(metro(), coupe());
  Simulation used(metro(), built_in_car("van").spec, {.rain = 1});
  const uint32_t sprint = find_mission(fresh.missions(), "two-bridges");
  used.start_mission(find_mission(fresh.missions(), "a-quiet-word"), coupe());
  run_for(used, 4.1f, {.throttle = 1});
  used.leave_mission();
  run_for(used, 0.3f);
  EXPECT_EQ(used.traffic().fleet().size(), fresh.traffic().fleet().size());
  for (Simulation* simulation : {&fresh, &used}) {
    simulation->start_mission(sprint, coupe());
    pilot_for(*simulation, 6);
  }
  ASSERT_EQ(fresh.state().hash(), used.state().hash());

  const SimState keyframe = fresh.state();
  used.start_mission(0, coupe());
  used.restore(keyframe);
  for (Simulation* simulation : {&fresh, &used})
    run_for(*simulation, 3, {.steer = 0.1f, .throttle = 1});
  EXPECT_EQ(fresh.state().hash(), used.state().hash());
  SimState nudged = fresh.state();
  nudged.mission.rivals[2].driver.shift_m += 1;
  EXPECT_NE(nudged.hash(), fresh.state().hash());
}

TEST(Missions, NobodyJumpsTheStartAndRoughDrivingBreaksTheCargo) {
  const World world = strip_with(R"("kind": "delivery", "route": [[0, 0], [0, 3000]])");
  Simulation simulation(world, coupe());
  simulation.start_mission(0, coupe());
  run_for(simulation, 2.9f, {.throttle = 1});
  EXPECT_LT(speed_of(simulation), 0.1f);
  run_for(simulation, 20, {.throttle = 0.5f});
  EXPECT_EQ(status_of(simulation).meter, 1);
  run_for(simulation, 4, {.brake = 1, .handbrake = true});
  EXPECT_LT(status_of(simulation).meter, 0.9f);
}

TEST(Missions, AWorldWithNoneGetsASetThatCanBeWon) {
  WorldFile file = island().file;
  file.pastimes = {};
  const World world = build_world(file);
  Simulation simulation(world, coupe());
  EXPECT_GE(simulation.missions().size(), 8);
  EXPECT_THAT(most_shared(world, simulation.missions()), testing::Each(testing::Le(0.5f)));
  for (const uint32_t index : {0U, 1U}) {
    try_mission(simulation, index, TestDriver::Autopilot);
    EXPECT_EQ(status_of(simulation).phase, Phase::Won) << index;
  }
}

TEST(Missions, ACourseWithAFoldAStepOrNoRoomIsFoundOut) {
  const World world = strip_with(R"("kind": "sprint", "route": [[0, 0], [0, 600]])");
  const Course straight = plot_course(world, world.file.pastimes->missions[0]);
  EXPECT_TRUE(is_drivable(straight));
  EXPECT_TRUE(has_grid(straight, 40));
  EXPECT_NEAR(passing_room_m(straight), 600, 10);
  EXPECT_EQ(sliding_room_m(straight), 0);
  Course folded = straight;
  std::swap(folded.points[50], folded.points[51]);
  EXPECT_FALSE(is_drivable(folded));
  Course stepped = straight;
  stepped.points[50].base.y += 0.6f;
  EXPECT_FALSE(is_drivable(stepped));
  Course pinched = straight;
  pinched.points[5].leftmost_m = pinched.points[5].rightmost_m + 1;
  EXPECT_FALSE(has_grid(pinched, 40));
}

TEST(Missions, TheAutopilotDrivesBackToAFreeRouteFromFarOff) {
  const World world = strip_with(
      R"("kind": "checkpoints", "route": [[0, 400], [0, 600], [0, 800]], "medals": [90, 80, 70])");
  Drive drive(world, {}, true);
  drive.start_mission(0);
  drive.skip(3.5);
  const SimState& state = drive.simulation().state();
  SimState strayed = state;
  strayed.car.body.pose.position.z -= 200;
  drive.restore(strayed);
  while (!state.mission.is_over()) drive.skip(1);
  EXPECT_EQ(state.mission.phase, Phase::Won);
  EXPECT_LE(state.tally.resets, 1);
}

TEST(Missions, TheirFileReadsBackAndNamesWhatIsWrong) {
  const std::string text = write_world_file(metro().file);
  EXPECT_EQ(parse_world_file(text).pastimes->collectibles, metro().file.pastimes->collectibles);
  EXPECT_EQ(parse_world_file(text).pastimes->missions.back().route,
            metro().file.pastimes->missions.back().route);
  EXPECT_TRUE(write_world_file(parse_world_file(text)) == text);
  const auto refusal = [](std::string_view mission) -> std::string {
    try {
      const World world = strip_with(mission);
      Simulation(world, coupe()).start_mission(0, coupe());
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(refusal(R"("kind": "sprint", "route": [[0, 0], [0, 300, -82]])"), "");
  EXPECT_THAT(refusal(R"("kind": "rally", "route": [[0, 0], [0, 300]])"),
              HasSubstr("missions[0].kind"));
  EXPECT_THAT(refusal(R"("kind": "taxi", "route": [[0, 0], [0, 300]])"), HasSubstr("each fare"));
  EXPECT_THAT(refusal(R"("kind": "sprint", "route": [[0, 0], [0, 30]])"), HasSubstr("m long"));
  EXPECT_THAT(refusal(R"("kind": "sprint", "route": [[0, 0], [0, 300]], "medals": [10, 20, 30])"),
              HasSubstr("bronze, silver and gold"));
}

TEST(Collectibles, ThereAreAHundredAndEachCanBeDrivenTo) {
  size_t count = 0;
  for (const World* world : all_worlds()) {
    Simulation simulation(*world, coupe());
    for (size_t i = 0; i < world->file.pastimes->collectibles.size(); ++i, ++count) {
      EXPECT_TRUE(try_collectible(simulation, i)) << world->file.name << ' ' << i;
    }
  }
  EXPECT_GE(count, 100);
}

TEST(Collectibles, OnePastAJumpNeedsSpeed) {
  const World world = strip(
      "",
      R"(, "shortcuts": [{"from": [20, 0], "to": [20, 160], "ramp_m": 1.3}], "collectibles": [[20, 88, 2.2]])");
  for (const float speed_m_s : {5.0f, 22.0f}) {
    Simulation simulation(world, coupe());
    put_car(simulation, {20, 65}, 0, speed_m_s);
    float highest_m = 0;
    while (position_of(simulation).z < 110 && simulation.state().step < 2000) {
      simulation.step({.throttle = saturate(speed_m_s - speed_of(simulation))});
      highest_m = std::max(highest_m, position_of(simulation).y);
    }
    EXPECT_GT(highest_m, 1.5f);
    EXPECT_GT(position_of(simulation).z, 109);
    EXPECT_EQ(simulation.state().finds.has(0), speed_m_s > 10);
    EXPECT_EQ(simulation.state().car.damage.health(), 1);
  }
}

TEST(Unlocks, WinsAndFindsEarnPrizesAndOpenMissions) {
  const Prizes prizes;
  Save save;
  WorldProgress& progress = save.worlds[forest().file.name];
  EXPECT_TRUE(prizes.is_unlocked("coupe", save));
  EXPECT_FALSE(is_open({.needs = 1}, progress));
  progress.bests["first-light"] = {};
  EXPECT_FALSE(prizes.is_unlocked("hot-hatch", save));
  progress.bests["first-light"] = {.medal = 1};
  EXPECT_TRUE(prizes.is_unlocked("hot-hatch", save));
  EXPECT_TRUE(is_open({.needs = 1}, progress));
  EXPECT_FALSE(prizes.is_unlocked("teal", save));
  for (uint32_t i = 0; i < 10; ++i) progress.found.insert(i);
  EXPECT_TRUE(prizes.is_unlocked("teal", save));
}

}  // namespace
}  // namespace lowbeam
