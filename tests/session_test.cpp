#include "app/session.hpp"

#include <gtest/gtest.h>

#include "app/opening.hpp"
#include "null_device.hpp"
#include "render/renderer.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

class SessionTest : public testing::Test {
 protected:
  SessionTest() { session.use_device(&device); }

  void play(int frames, double frame_s = 1.0 / 60) {
    for (int i = 0; i < frames; ++i) {
      requests = session.frame(input, display, frame_s);
      input.end_frame();
    }
  }

  void press(Button button) {
    input.set(button, true);
    input.set(button, false);
    play(1);
  }

  const SimState& state() { return session.drive().simulation().state(); }

  NullDevice device;
  Session session{forest(), {}, {}};
  Input input;
  Display display{{1280, 720}};
  Requests requests;
};

TEST(Loading, WhatIsPaintedAheadIsWhatWouldHaveBeenEvenForAnotherWorld) {
  const auto texels_uploaded = [](bool paints_ahead, bool changes_world) {
    NullDevice device;
    Session session(forest(), {}, {});
    if (paints_ahead) session.paint_ahead();
    if (changes_world) put_in_play({.world = metro()}, session.game());
    session.use_device(&device);
    session.frame({}, {{320, 180}}, 0);
    return device.texel_hash;
  };
  EXPECT_EQ(texels_uploaded(true, false), texels_uploaded(false, false));
  EXPECT_EQ(texels_uploaded(true, true), texels_uploaded(false, true));
  EXPECT_NE(texels_uploaded(true, true), texels_uploaded(true, false));
}

TEST(Loading, WorkingAheadLeavesTheFirstFramesNoStreetsToBuild) {
  const auto writes_in_ten_frames = [](bool works_ahead) {
    NullDevice device;
    Session session(metro(), {}, {.adapts = false, .abilities = {.shows_interface = false}});
    session.use_device(&device);
    EXPECT_FALSE(session.work_ahead()) << "nothing has been seen yet";
    session.frame({}, {{320, 180}}, 0);
    for (int step = 0; works_ahead && step < 500; ++step) works_ahead = session.work_ahead();
    EXPECT_FALSE(works_ahead) << "it comes to an end";
    device.texture_writes = 0;
    for (int frame = 0; frame < 10; ++frame) session.frame({}, {{320, 180}}, 0);
    return device.texture_writes;
  };
  EXPECT_GE(writes_in_ten_frames(false), 10);
  EXPECT_EQ(writes_in_ten_frames(true), 0);
}

TEST(Loading, NothingIsBuiltAheadFromTheSightOfAWorldThatHasGone) {
  NullDevice device;
  Renderer renderer(device, metro(), built_in_car().make_model(), tiers[0]);
  renderer.resize({320, 180}, 1);
  const Drive drive(metro(), {}, false);
  // The first edit makes a new scene, and the second goes on with it.
  for (int edit = 0; edit < 2; ++edit) {
    renderer.draw(drive.snapshot());
    EXPECT_TRUE(renderer.work_ahead());
    renderer.set_world(metro(), Rectangle{});
    EXPECT_FALSE(renderer.work_ahead());
  }
}

TEST_F(SessionTest, TenHiddenMinutesChangeNothing) {
  input.set(Button::W, true);
  play(120);
  const uint64_t hash = state().hash();
  const int frames = device.frames;
  display.visible = false;
  play(600, 1);
  EXPECT_EQ(device.frames, frames);
  display.visible = true;
  play(1, 600);
  EXPECT_EQ(state().hash(), hash);
  EXPECT_EQ(session.governor().render_scale(), 1);
}

TEST_F(SessionTest, TheMenuPausesAndItsSlowFramesAreNotCounted) {
  press(Button::Escape);
  const uint32_t step = state().step;
  play(150, 0.1);
  EXPECT_EQ(state().step, step);
  EXPECT_EQ(session.governor().render_scale(), 1);
  press(Button::Escape);
  play(150, 0.1);
  EXPECT_LT(session.governor().tier(), default_tier);
}

TEST_F(SessionTest, LeftAloneItSlowsDownWithoutLosingQualityAndWakesAtOnce) {
  play(21 * 60);
  EXPECT_GE(session.frame_interval_s(input), 0.1);
  play(100, 0.1);
  EXPECT_EQ(session.governor().render_scale(), 1);
  input.set(Button::A, true);
  EXPECT_EQ(session.frame_interval_s(input), 0);
}

TEST_F(SessionTest, KeysResetSwitchBeamsAndHandOverToTheAutopilot) {
  press(Button::L);
  press(Button::R);
  press(Button::P);
  play(180);
  EXPECT_TRUE(session.drive().snapshot().car.high_beam);
  EXPECT_EQ(state().tally.resets, 1);
  EXPECT_GT(state().tally.distance_m(), 5);
  press(Button::Left);
  EXPECT_FALSE(session.drive().on_autopilot);
}

TEST_F(SessionTest, ALostDeviceKeepsTheDriveAndRepeatedLossFallsBack) {
  input.set(Button::W, true);
  play(120);
  const uint64_t hash = state().hash();
  NullDevice replacement;
  session.use_device(nullptr);
  EXPECT_TRUE(session.survive_device_loss());
  play(30);
  session.use_device(&replacement);
  play(1, 3);
  EXPECT_EQ(replacement.frames, 1);
  EXPECT_EQ(state().hash(), hash);
  EXPECT_EQ(session.governor().tier(), default_tier);
  EXPECT_TRUE(session.survive_device_loss());
  EXPECT_EQ(session.governor().tier(), default_tier - 1);
  EXPECT_FALSE(session.survive_device_loss());
  session.use_device(nullptr);
}

TEST_F(SessionTest, ALongDriveMakesNoNewGpuResources) {
  session.set_option("autopilot", "1");
  play(60);
  const int made = device.resources_made;
  play(60 * 60);
  EXPECT_LE(device.resources_made, made + 1);  // the instance buffer may grow once
}

}  // namespace
}  // namespace lowbeam
