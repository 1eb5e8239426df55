#include <gtest/gtest.h>

#include "game/drive.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

TEST(Autopilot, DrivesEveryRoadCleanlyWhateverTheSeed) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    const World world = open_world(forest_text(), "", {.seed = seed});
    Drive drive(world, {}, true);
    drive.advance_to(600);
    const Tally& tally = drive.simulation().state().tally;
    EXPECT_GT(tally.distance_m(), 8000);
    EXPECT_EQ(tally.impacts, 0);
    EXPECT_EQ(tally.resets, 0);
    EXPECT_LT(tally.off_road_steps, 3 * steps_per_second);
    EXPECT_GT(drive.share_of_roads_driven(), 0.97f);
  }
}

TEST(Autopilot, TurnsRoundAtDeadEnds) {
  const World world = world_from(
      R"({"version": 1, "roads": [{"name": "a", "points": [[0, 0], [30, 100], [0, 200]]}]})");
  Drive drive(world, {}, true);
  drive.advance_to(180);
  const Tally& tally = drive.simulation().state().tally;
  EXPECT_GT(tally.distance_m(), 1000);
  EXPECT_EQ(tally.resets, 0);
  EXPECT_EQ(tally.impacts, 0);
}

TEST(Autopilot, TakesOverFromAPlayerLostInTheWoods) {
  Drive drive(forest(), {}, false);
  drive.controls = {.steer = 0.15f, .throttle = 1};
  drive.advance_to(15);
  ASSERT_GT(forest().ground.at(on_map(position_of(drive.simulation()))).asphalt_edge_m, 3);
  drive.on_autopilot = true;
  drive.advance_to(50);
  EXPECT_EQ(drive.simulation().state().car.wheels_on_asphalt, 4);
  EXPECT_GT(speed_of(drive.simulation()), 4);
}

}  // namespace
}  // namespace lowbeam
