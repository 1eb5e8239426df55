#include <filesystem>
#include <fstream>

#include <SDL3/SDL.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "app/bindings.hpp"
#include "app/feel.hpp"
#include "core/error.hpp"
#include "platform/sdl/window.hpp"

// SDL gives a motor only to the system's own devices, never to a virtual one. So these stand in for
// its haptic functions, and show what is asked of a motor but not what a real one does.
struct SDL_Haptic {
  bool fitted = false;
  bool open = false;
  bool running = false;
  int autocentre = 100;
  SDL_HapticConstant force{};
};

namespace {
SDL_Haptic motor;
}

extern "C" {
SDL_Haptic* SDL_OpenHapticFromJoystick(SDL_Joystick* /*joystick*/) {
  motor.open = motor.fitted;
  return motor.open ? &motor : nullptr;
}
void SDL_CloseHaptic(SDL_Haptic* haptic) { haptic->open = false; }
SDL_HapticEffectID SDL_CreateHapticEffect(SDL_Haptic* haptic, const SDL_HapticEffect* effect) {
  haptic->force = effect->constant;
  return 0;
}
bool SDL_UpdateHapticEffect(SDL_Haptic* haptic, SDL_HapticEffectID effect,
                            const SDL_HapticEffect* data) {
  haptic->force = data->constant;
  return effect == 0;
}
bool SDL_RunHapticEffect(SDL_Haptic* haptic, SDL_HapticEffectID effect, Uint32 /*iterations*/) {
  return haptic->running = effect == 0;
}
bool SDL_SetHapticAutocenter(SDL_Haptic* haptic, int autocenter) {
  haptic->autocentre = autocenter;
  return true;
}
}

namespace lowbeam {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// A wheel, three pedal axes and two buttons, without SDL.
class Binder : public testing::Test {
 protected:
  void move(size_t channel, std::initializer_list<float> stops) {
    for (const float stop : stops) {
      for (int frame = 0; frame < 40; ++frame) {
        Channel& moved = channels[channel];
        moved.value = moved.is_axis ? move_toward(moved.value, stop, 0.13f) : stop;
        if (!setup.is_over()) setup.watch(channels, 1.0f / 60);
      }
    }
  }

  // Reads the channels as they are and then with one changed.
  Controls controls_with(size_t channel, float value) {
    WheelReader reader(parse_wheel_map(wheel_map_json(setup.map())));
    Input input;
    reader.read(channels, input);
    std::vector<Channel> changed = channels;
    changed[channel].value = value;
    reader.read(changed, input);
    return Bindings().controls(input);
  }

  std::vector<Channel> channels{{"wheel", true}, {"a", true, 1}, {"b", true, -1},
                                {"c", true},     {"paddle"},     {"switch", false, 1}};
  WheelSetup setup;
};

TEST_F(Binder, AQuarterPressIsAQuarterWhicheverEndAPedalRestsAt) {
  move(0, {-0.5f, 0});
  move(1, {-1, 1});
  move(2, {0.6f, -1});
  EXPECT_NEAR(controls_with(1, 0.5f).throttle, 0.25f, 0.001f);
  EXPECT_EQ(controls_with(1, 0.5f).brake, 0);
  EXPECT_EQ(controls_with(1, -1).throttle, 1);
  EXPECT_EQ(controls_with(1, 0.98f).throttle, 0);
  EXPECT_NEAR(controls_with(2, -0.6f).brake, 0.25f, 0.001f);
}

TEST_F(Binder, TwoPedalsCanShareAnAxisButNotADirection) {
  move(0, {-1, 0});
  move(3, {-1, 0, -1, 0});
  EXPECT_THAT(setup.prompt(), HasSubstr("brake"));
  move(3, {1, 0});
  EXPECT_NEAR(controls_with(3, -0.25f).throttle, 0.25f, 0.001f);
  EXPECT_EQ(controls_with(3, -0.25f).brake, 0);
  EXPECT_NEAR(controls_with(3, 0.25f).brake, 0.25f, 0.001f);
  EXPECT_EQ(controls_with(3, 0.25f).throttle, 0);
}

TEST_F(Binder, OnlyAMovedAxisBinds) {
  move(3, {0.02f, -0.02f, 0});
  move(1, {-1, 1});  // a pedal is no wheel
  EXPECT_THAT(setup.prompt(), HasSubstr("Turn the wheel"));
  move(0, {-1, 0});
  move(1, {0.8f, 1});  // a foot resting on it
  move(0, {1, 0});
  move(4, {1, 0});
  channels[3].value = 1;  // a pedal's first report
  move(3, {1, 1});
  EXPECT_THAT(setup.prompt(), HasSubstr("throttle"));
  move(3, {-1});
  EXPECT_THAT(setup.prompt(), HasSubstr("throttle"));
  move(3, {1});
  EXPECT_NEAR(controls_with(3, 0.5f).throttle, 0.25f, 0.001f);
  setup.skip();
  move(4, {0, 1, 0});
  EXPECT_EQ(controls_with(4, 1).shift, 1);
  EXPECT_EQ(controls_with(5, 0).shift, 0);
}

TEST_F(Binder, AWheelSteersDirectlyWithNoDeadZoneToTheLockThatWasShown) {
  channels[0].value = -0.7f;
  move(0, {0.5f, -0.3f, 0.1f});
  EXPECT_TRUE(controls_with(0, 0.002f).direct_steering);
  EXPECT_FLOAT_EQ(controls_with(0, 0.002f).steer, 0.004f);
  EXPECT_FLOAT_EQ(controls_with(0, -0.25f).steer, -0.5f);
  EXPECT_EQ(controls_with(0, 0.9f).steer, 1);
  // One that lies untouched leaves the keys and the autopilot alone.
  EXPECT_EQ(controls_with(0, 0.1f).steer, 0);
  EXPECT_FALSE(asks_anything(controls_with(0, 0.3f)));
}

TEST_F(Binder, APedalThatHasNotReportedYetIsNotHalfDown) {
  move(0, {-1, 0});
  move(1, {-1, 1});
  channels[1].value = 0;
  EXPECT_EQ(controls_with(1, 0).throttle, 0);
}

struct VirtualDevice {
  SDL_JoystickID id = 0;
  SDL_Joystick* joystick = nullptr;
  Int2 rumble{0};

  void plug_in(SDL_JoystickType type, Uint16 product) {
    const SDL_VirtualJoystickDesc description{
        .version = sizeof(description),
        .type = static_cast<Uint16>(type),
        .vendor_id = 1,
        .product_id = product,
        .naxes = SDL_GAMEPAD_AXIS_COUNT,
        .nbuttons = SDL_GAMEPAD_BUTTON_COUNT,
        .userdata = this,
        .Rumble = [](void* device, Uint16 heavy, Uint16 light) {
          static_cast<VirtualDevice*>(device)->rumble = {heavy, light};
          return true;
        }};
    id = SDL_AttachVirtualJoystick(&description);
    joystick = SDL_OpenJoystick(id);
  }
};

// A wheel with pedals of their own, through SDL.
class Devices : public testing::Test {
 protected:
  Devices() {
    motor = {};
    fs::create_directories(folder);
  }
  ~Devices() override { fs::remove_all(folder); }

  void start(const fs::path& file) {
    window.reset();
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window = std::make_unique<Window>("test", Int2{320, 180}, file);
    input = {};
    pedals.plug_in(SDL_JOYSTICK_TYPE_UNKNOWN, 2);
    wheel.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 1);
    set(pedals, 1, 1);
  }

  void poll() {
    input.end_frame();
    window->poll(input);
  }

  void set(const VirtualDevice& device, int axis, float value) {
    SDL_SetJoystickVirtualAxis(device.joystick, axis,
                               static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX));
    poll();
  }

  void show(const VirtualDevice& device, int axis, float far, float rest) {
    const std::string_view prompt = input.wheel.prompt;
    poll();
    for (const float value : {mix(rest, far, 0.5f), far, rest}) set(device, axis, value);
    for (int tries = 0; tries < 200 && input.wheel.prompt == prompt; ++tries) {
      SDL_Delay(10);
      poll();
    }
  }

  void send(SDL_Event event) {
    SDL_PushEvent(&event);
    poll();
  }

  void press_enter() {
    send({.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_RETURN, .down = true}});
    send({.key = {.type = SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_RETURN}});
  }

  void press(const VirtualDevice& device, int button, bool down) {
    SDL_SetJoystickVirtualButton(device.joystick, button, down);
    poll();
  }

  // The wheel, the throttle, and button 3 for the horn.
  void set_up() {
    show(wheel, 0, -1, 0);
    show(pedals, 1, -1, 1);
    while (input.wheel.prompt.find("horn") == std::string_view::npos &&
           input.wheel.prompt.ends_with("skips")) {
      press_enter();
    }
    press(wheel, 3, true);
    press(wheel, 3, false);
    press_enter();
  }

  fs::path folder = fs::temp_directory_path() / std::format("lowbeam-wheel-test-{}", getpid());
  VirtualDevice wheel;
  VirtualDevice pedals;
  std::unique_ptr<Window> window;
  Input input;
};

TEST_F(Devices, ANewWheelAsksToBeSetUpAndIsRemembered) {
  start(folder / "wheel.json");
  EXPECT_THAT(input.wheel.prompt, HasSubstr("Turn the wheel left"));
  set_up();
  EXPECT_EQ(input.wheel.prompt, "The wheel is ready");

  start(folder / "wheel.json");
  EXPECT_EQ(input.wheel.prompt, "");
  set(wheel, 0, -0.3f);
  set(pedals, 1, 0.5f);
  press(wheel, 3, true);
  const Controls controls = Bindings().controls(input);
  EXPECT_NEAR(controls.steer, 0.3f, 0.001f);
  EXPECT_NEAR(controls.throttle, 0.25f, 0.001f);
  EXPECT_TRUE(controls.direct_steering);
  EXPECT_TRUE(controls.horn);
}

TEST_F(Devices, NothingSticksOnRebindingLostFocusOrUnplugging) {
  start({});
  set_up();
  const auto hold = [&] {
    set(pedals, 1, 1);
    press(wheel, 3, false);
    set(pedals, 1, -1);
    press(wheel, 3, true);
    ASSERT_EQ(Bindings().controls(input).throttle, 1);
    ASSERT_TRUE(Bindings().controls(input).horn);
  };
  const auto is_idle = [&] {
    poll();
    return !asks_anything(Bindings().controls(input)) && !Bindings().controls(input).horn;
  };
  hold();
  window->set_up_wheel();
  EXPECT_TRUE(is_idle());
  press_enter();  // cancels, which keeps the old set-up
  hold();
  send({.type = SDL_EVENT_WINDOW_FOCUS_LOST});
  EXPECT_TRUE(is_idle());
  send({.type = SDL_EVENT_WINDOW_FOCUS_GAINED});
  hold();
  SDL_DetachVirtualJoystick(pedals.id);
  SDL_DetachVirtualJoystick(wheel.id);
  EXPECT_TRUE(is_idle());
}

TEST_F(Devices, ASetUpThatCannotBeSavedOrReadSaysSo) {
  start(folder / "missing/wheel.json");
  set_up();
  EXPECT_THAT(input.wheel.prompt, HasSubstr("could not be saved"));
  std::ofstream(folder / "wheel.json") << R"({"steer": {"channel": "x", "rest": 0, "full": 9}})";
  EXPECT_THAT([&] { start(folder / "wheel.json"); },
              testing::ThrowsMessage<InputError>(HasSubstr("wheel.json: steer.full")));
}

TEST_F(Devices, AWheelsMotorGetsTheTyresForceAndLetsGoWithTheFocus) {
  motor.fitted = true;
  start({});
  set_up();
  set(wheel, 0, 0.2f);
  window->give({.steering_force = 0.5f}, input);
  EXPECT_TRUE(motor.running);
  EXPECT_EQ(motor.autocentre, 0);
  EXPECT_EQ(motor.force.type, SDL_HAPTIC_CONSTANT);
  EXPECT_EQ(motor.force.direction.type, SDL_HAPTIC_STEERING_AXIS);
  EXPECT_NEAR(motor.force.level, 16'383, 1);
  EXPECT_LE(motor.force.length, 500);
  send({.type = SDL_EVENT_WINDOW_FOCUS_LOST});
  window->give({.steering_force = 0.5f}, input);
  EXPECT_EQ(motor.force.level, 0);
  SDL_DetachVirtualJoystick(wheel.id);
  poll();
  EXPECT_FALSE(motor.open);
}

TEST_F(Devices, RumbleGoesToThePadOrMotorlessWheelThatIsInUse) {
  start({});
  set_up();
  VirtualDevice& pad = pedals;
  pad.plug_in(SDL_JOYSTICK_TYPE_GAMEPAD, 3);
  poll();
  set(wheel, 0, 0.2f);
  window->give({.heavy_rumble = 1, .light_rumble = 0.25f}, input);
  EXPECT_EQ(wheel.rumble, (Int2{65'535, 16'383}));
  EXPECT_EQ(pad.rumble, Int2{0});
  set(pad, SDL_GAMEPAD_AXIS_LEFTX, 0.8f);
  window->give({.heavy_rumble = 1, .light_rumble = 0.25f}, input);
  EXPECT_EQ(pad.rumble, (Int2{65'535, 16'383}));
  EXPECT_EQ(wheel.rumble, Int2{0});
}

TEST(Feel, BlowsSlidesAndGravelAreFeltAndAPauseIsNot) {
  Feel feel;
  Snapshot snapshot;
  snapshot.car.velocity.z = 20;
  snapshot.car.steering_force = -0.6f;
  const auto after = [&](double seconds) {
    snapshot.time_s += seconds;
    return feel.of(snapshot);
  };
  EXPECT_NEAR(after(0.02).steering_force, 0, 0.05f);
  const Feedback cruising = after(1);
  EXPECT_EQ(cruising.heavy_rumble + cruising.light_rumble, 0);
  EXPECT_EQ(cruising.steering_force, -0.6f);
  EXPECT_EQ(after(0).steering_force, 0);

  const std::array blow{Event{.kind = EventKind::Blow, .speed_m_s = 10}};
  snapshot.events = blow;
  EXPECT_EQ(after(0.02).heavy_rumble, 1);
  snapshot.events = {};
  EXPECT_GT(after(0.1).heavy_rumble, 0.5f);
  EXPECT_EQ(after(0.5).heavy_rumble, 0);

  snapshot.car.wheels[2].slide_m_s = 6;
  EXPECT_GT(after(0.02).light_rumble, 0.3f);
  snapshot.car.wheels.fill({.surface = Surface::Gravel});
  EXPECT_GT(after(0.02).heavy_rumble, 0.1f);
}

}  // namespace
}  // namespace lowbeam
