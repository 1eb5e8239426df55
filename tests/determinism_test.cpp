#include <gtest/gtest.h>

#include "game/drive.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

// Flat out, then off the road and into the trees.
Controls crash_tape(uint32_t step) {
  return {.steer = step > 600 && step < 660 ? 1.0f : 0.0f, .throttle = 1};
}

TEST(Determinism, EveryKeyframeOfACrashReplaysToTheSameHash) {
  constexpr uint32_t steps = 2400;
  Simulation original(forest(), coupe());
  std::vector<SimState> keyframes;
  while (original.state().step < steps) {
    if (original.state().is_keyframe()) keyframes.push_back(original.state());
    original.step(crash_tape(original.state().step));
  }
  ASSERT_TRUE(std::ranges::any_of(
      keyframes, [](const SimState& state) { return state.tally.steps_since_blow < 15; }));

  Simulation replay(forest(), coupe());
  for (const SimState& keyframe : keyframes) {
    replay.restore(keyframe);
    while (replay.state().step < steps) replay.step(crash_tape(replay.state().step));
    ASSERT_EQ(replay.state().hash(), original.state().hash()) << "from step " << keyframe.step;
  }
}

TEST(Determinism, OneChangedInputChangesTheHash) {
  const auto hash_with = [](float nudge) {
    Simulation simulation(forest(), coupe());
    run_for(simulation, 1, {.throttle = 1});
    simulation.step({.steer = nudge, .throttle = 1});
    run_for(simulation, 1, {.throttle = 1});
    return simulation.state().hash();
  };
  EXPECT_EQ(hash_with(0), hash_with(0));
  EXPECT_NE(hash_with(0), hash_with(0.001f));
}

TEST(Determinism, NeitherFrameRateNorCameraNorAnotherDriveMatters) {
  Drive reference(forest(), {}, true);
  reference.advance_to(20);
  Drive other(airfield(), {}, true);
  for (const int fps : {7, 30, 60, 144, 240}) {
    Drive drive(forest(), {}, true);
    drive.camera.view = static_cast<View>(fps % view_names.size());
    for (int frame = 0; frame < 20 * fps; ++frame) {
      drive.advance(1.0 / fps);
      other.advance(0.001);
    }
    EXPECT_EQ(drive.simulation().state().hash(), reference.simulation().state().hash()) << fps;
  }
}

TEST(Drive, IsDrawnSmoothlyBetweenSteps) {
  Drive drive(forest(), {}, true);
  drive.advance_to(5);
  for (int frame = 0; frame < 100; ++frame) {
    const Vec3 before = drive.snapshot().car.pose.position;
    drive.advance(1.0 / 165);
    ASSERT_NEAR(distance(drive.snapshot().car.pose.position, before) * 165,
                length(drive.snapshot().car.velocity), 0.3f);
  }
}

}  // namespace
}  // namespace lowbeam
