#include <SDL3/SDL.h>
#include <gtest/gtest.h>

#include "app/bindings.hpp"
#include "platform/sdl/window.hpp"
#include "ui/touch_controls.hpp"

namespace lowbeam {
namespace {

TEST(Input, AWornStickRestsAndItsOutputIsContinuousUpToOne) {
  Input input;
  input.left_stick.x = 0.15f;
  EXPECT_EQ(Bindings().controls(input).steer, 0);
  float last = 0;
  for (int percent = 0; percent <= 100; ++percent) {
    input.left_stick.x = ratio(-percent, 100);
    const float steer = Bindings().controls(input).steer;
    ASSERT_NEAR(steer, last, 0.025f);
    last = steer;
  }
  EXPECT_EQ(last, 1);
}

TEST(Input, ATapBetweenFramesCountsOnceAndLostFocusReleasesKeys) {
  Input input;
  input.set(Button::R, true);
  input.set(Button::R, false);
  input.set(Button::W, true);
  EXPECT_TRUE(Bindings().was_given(input, Action::Reset));
  input.end_frame();
  EXPECT_FALSE(Bindings().was_given(input, Action::Reset));
  EXPECT_EQ(Bindings().controls(input).throttle, 1);
  input.release_all();
  EXPECT_EQ(Bindings().controls(input).throttle, 0);
}

TEST(Input, KeysAndPadsBoostHootAndShiftOncePerPress) {
  for (const auto& [boost, horn, up, down] :
       {std::array{Button::LeftShift, Button::H, Button::E, Button::Q},
        {Button::PadWest, Button::PadStickClick, Button::PadRightShoulder,
         Button::PadLeftShoulder}}) {
    Input input;
    for (const Button button : {boost, horn, up}) input.set(button, true);
    EXPECT_EQ(Bindings().controls(input).shift, 1);
    input.end_frame();
    EXPECT_EQ(Bindings().controls(input).shift, 0);
    EXPECT_TRUE(Bindings().controls(input).boost);
    EXPECT_TRUE(Bindings().controls(input).horn);
    input.set(down, true);
    EXPECT_EQ(Bindings().controls(input).shift, -1);
  }
}

TEST(Input, KeysArePlacesWhateverLetterTheyPrint) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
  Window window("test", {320, 180});
  SDL_Event azerty_z{
      .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .key = SDLK_Z, .down = true}};
  SDL_PushEvent(&azerty_z);
  Input input;
  window.poll(input);
  EXPECT_EQ(Bindings().controls(input).throttle, 1);
  SDL_Event focus_lost{.type = SDL_EVENT_WINDOW_FOCUS_LOST};
  SDL_PushEvent(&focus_lost);
  window.poll(input);
  EXPECT_EQ(Bindings().controls(input).throttle, 0);
}

TEST(Input, OnlyAPressThatStaysPutIsATapAndTwoFingersPinch) {
  Input input;
  input.touch(7, {0.4f, 0.5f});
  input.touch(9, {0.6f, 0.5f});
  input.touch(9, {0.8f, 0.5f});
  EXPECT_FLOAT_EQ(input.pinch, 2);
  EXPECT_NEAR(input.drag.x, 0.1f, 1e-6f);
  input.touch(9, {0.6f, 0.5f});
  input.lift(9);
  EXPECT_TRUE(input.taps.empty());
  input.touch(3, {0.1f, 0.1f});
  input.lift(3, true);
  input.lift(7);
  EXPECT_EQ(input.taps, (std::vector{Vec2{0.4f, 0.5f}}));

  input.end_frame();
  input.move_mouse({0.2f, 0.2f});
  EXPECT_EQ(input.drag, Vec2{0});
  for (const float x : {0.2f, 0.5f}) {
    input.set(Button::MouseLeft, true);
    input.move_mouse({x, 0.2f});
    input.set(Button::MouseLeft, false);
  }
  EXPECT_EQ(input.taps.size(), 1);
  EXPECT_NEAR(input.drag.x, 0.3f, 1e-6f);
}

TEST(Input, AWiderDeadZoneStillsAStickAndATrigger) {
  Bindings worn;
  worn.stick_dead_zone = worn.trigger_dead_zone = 0.35f;
  Input input;
  input.set_axes({0.3f, 0}, Vec2{0}, 0, 0.3f);
  EXPECT_LT(Bindings().controls(input).steer, 0);
  EXPECT_GT(Bindings().controls(input).throttle, 0);
  EXPECT_FALSE(asks_anything(worn.controls(input)));
}

TEST(Input, HintsFollowTheLayoutAndTheDevice) {
  Input input;
  input.key_labels[static_cast<size_t>(Button::W)] = "Z";
  EXPECT_EQ(Bindings().label(input, Action::Go), "Z");
  input.set(Button::PadSouth, true);
  EXPECT_EQ(Bindings().label(input, Action::Go), "RT");
}

TEST(Input, ThumbsReachTheHornTheBoostAndTheGearsWhereACarHasThem) {
  const Box area{{0, 0}, {800, 360}};
  const std::array fingers{Vec2{40, 240}, Vec2{650, 170}};
  for (const bool fitted : {true, false}) {
    const TouchControls touch(area, fitted, fitted);
    EXPECT_TRUE(touch.read(fingers).horn);
    EXPECT_EQ(touch.read(fingers).steer, 0);
    EXPECT_EQ(touch.read(fingers).boost, fitted);
    EXPECT_EQ(touch.shift_at({100, 240}), fitted ? -1 : 0);
    EXPECT_EQ(touch.shift_at({230, 240}), fitted ? 1 : 0);
  }
}

TEST(Input, AGamepadReachesTheControlsThroughSdl) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Window window("test", {320, 180});
  const SDL_VirtualJoystickDesc description{.version = sizeof(description),
                                            .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                            .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                            .nbuttons = SDL_GAMEPAD_BUTTON_COUNT};
  const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
  SDL_Joystick* pad = SDL_OpenJoystick(id);
  Input input;
  window.poll(input);
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MIN / 2);
  SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
  window.poll(input);
  const Controls controls = Bindings().controls(input);
  EXPECT_EQ(controls.steer, -1);
  EXPECT_NEAR(controls.throttle, 0.25f, 0.03f);
  EXPECT_EQ(controls.brake, 0);
  EXPECT_TRUE(controls.handbrake);

  SDL_DetachVirtualJoystick(id);
  window.poll(input);
  EXPECT_EQ(Bindings().controls(input).throttle, 0);
}

TEST(Touch, SeveralFingersWorkAtOnceUprightOrSideways) {
  for (const Box& area :
       {Box{{0, 47}, {390, 810}}, Box{{47, 0}, {797, 369}}, Box{{0, 0}, {320, 568}}}) {
    const Vec2 left_thumb{area.low.x + 25, area.high.y - 50};
    const Vec2 right_thumb = area.high - 40.0f;
    const TouchControls touch(area, false, false);
    const Controls controls =
        touch.read(std::array{left_thumb, right_thumb, area.high - Vec2{120, 135}});
    EXPECT_EQ(controls.steer, 1);
    EXPECT_EQ(controls.throttle, 1);
    EXPECT_EQ(controls.brake, 0);
    EXPECT_TRUE(controls.handbrake);
    EXPECT_EQ(touch.read(std::array{area.high - Vec2{120, 50}}).brake, 1);
    EXPECT_EQ(touch.read(std::array{Vec2{area.high.x - 40, area.low.y + 40}}).throttle, 0);
    EXPECT_TRUE(touch.menu_button().contains(area.low + 40.0f));
  }
}

}  // namespace
}  // namespace lowbeam
