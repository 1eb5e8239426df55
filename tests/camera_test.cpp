#include <gtest/gtest.h>

#include "game/staged_crash.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

TEST(Camera, NoneEntersAWallThatTheCarStandsAgainst) {
  constexpr Rectangle shop{{-30.3f, 0}, {0, 1}, {3.5f, 7.5f}};
  const World world = station_world();
  for (const std::string_view name : {"coupe", "van"}) {
    Simulation simulation(world, built_in_car(name).spec);
    for (size_t view = 0; view < driving_views; ++view) {
      CameraRig rig;
      for (int turn = 0; turn < 120; ++turn) {
        const float yaw = 2 * pi * ratio(turn, 120);
        const BodySpec body = built_in_car(name).brochure.body;
        const Rectangle outline{.forward = direction_of(yaw),
                                .half_m = Vec2{body.width_m, body.length_m} / 2.0f};
        put_car(simulation, {-33.85f - outline.reach({1, 0}), 0}, yaw);
        const CarState& state = simulation.state().car;
        const CarSnapshot car = snapshot_of(simulation.car_spec(), state, state, 0);
        const Vec3 eye =
            rig.follow({static_cast<View>(view)}, car, {}, simulation, 0.15f).pose.position;
        ASSERT_TRUE(shop.edge_distance(on_map(eye)) > 0.3f || eye.y > 4.2f)
            << name << " " << view_names[view] << " " << yaw;
        ASSERT_GT(eye.y, 0.5f);
      }
    }
  }
}

TEST(Camera, ASteadyOneHasNoRollShakeOrKick) {
  const World world = strip(R"(, "planted": [[-2, 10]])");
  for (const View view : {View::Chase, View::Bonnet}) {
    for (const bool steady : {true, false}) {
      Drive drive(world, {}, false);
      drive.camera = {view, steady};
      stage_crash(drive, 90, 0.02);
      const float fov_rad = drive.snapshot().camera.fov_rad;
      float roll = 0;
      float kick_rad = 0;
      for (int frame = 0; frame < 90; ++frame) {
        drive.advance(1.0 / 60);
        roll = std::max(roll, std::abs(drive.snapshot().camera.pose.left().y));
        kick_rad = std::max(kick_rad, std::abs(drive.snapshot().camera.fov_rad - fov_rad));
      }
      EXPECT_GE(drive.simulation().state().tally.impacts, 1);
      EXPECT_EQ(roll < 1e-6f, steady);
      EXPECT_EQ(kick_rad == 0, steady);
    }
  }
}

}  // namespace
}  // namespace lowbeam
