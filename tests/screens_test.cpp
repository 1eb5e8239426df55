#include "app/screens/screens.hpp"

#include <set>

#include <gmock/gmock.h>

#include "app/opening.hpp"
#include "player.hpp"
#include "render/headlights.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

constexpr Int2 phone{844, 390};

class Screens : public testing::Test {
 protected:
  Player start(Hands hands = Hands::Keyboard, const Options& options = {}) {
    return {forest(), options, storage, hands, hands == Hands::Touch ? phone : Int2{1280, 720}};
  }

  MemoryStorage storage;
};

// By the ordinary controls, with no help that the career could see.
void drive_to_the_end(Player& player) {
  player.drive().on_autopilot = true;
  for (int i = 0; i < 2400 && !player.state().mission.is_over(); ++i) player.drive().skip(0.25);
  player.drive().on_autopilot = false;
  player.wait(1);
}

uint32_t first_mission(Player& player, MissionKind kind) {
  const std::span missions = player.game().career().missions();
  return static_cast<uint32_t>(std::ranges::find(missions, kind, &MissionSpec::kind) -
                               missions.begin());
}

TEST_F(Screens, EachDeviceAloneGoesFromAFirstStartToAnUnlockThatOutlastsARestart) {
  for (const Hands hands : {Hands::Keyboard, Hands::Gamepad, Hands::Touch}) {
    storage.texts.clear();
    MissionSpec lesson;
    {
      Player player = start(hands, {.title = true});
      lesson = player.game().career().missions()[0];
      EXPECT_FALSE(player.game().career().prizes().is_unlocked(lesson.prize, {}));
      player.choose("Learn to drive");
      ASSERT_EQ(player.screen(), "driving");
      ASSERT_EQ(player.state().mission.prompt, Prompt::Accelerate);
      drive_to_the_end(player);
      ASSERT_EQ(player.screen(), "results");
      player.choose("Next mission");
      player.choose("Start");
      EXPECT_GT(player.state().mission.index, 0);
    }
    Player player = start(hands, {.title = true});
    Career& career = player.game().career();
    EXPECT_NE(career.medal_of(lesson), Medal::None);
    EXPECT_TRUE(career.prizes().is_unlocked(lesson.prize, player.game().keeper().save()));
    player.choose("Drive");
    EXPECT_EQ(player.screen(), "driving");
    EXPECT_FALSE(career.is_in_mission());
  }
}

TEST_F(Screens, TheTitleIsLiveAndTheAutopilotSkipsIt) {
  Player player = start(Hands::Keyboard, {.title = true});
  player.hold(Button::W, 1);
  EXPECT_EQ(player.screen(), "title");
  EXPECT_GT(player.state().step, 100);
  EXPECT_LT(player.state().tally.distance_m(), 0.5);
  EXPECT_EQ(start(Hands::Keyboard, {.autopilot = true, .title = true}).screen(), "driving");
}

TEST_F(Screens, ARunWithTheAutopilotEarnsOnlyBronzeAndARetryRacesTheGhostOfOnesOwn) {
  Player player = start();
  const uint32_t index = first_mission(player, MissionKind::NightRun);
  const MissionSpec trial = player.game().career().missions()[index];
  player.game().career().start(index);
  player.press(Button::P);
  drive_to_the_end(player);
  EXPECT_EQ(player.game().career().medal_of(trial), Medal::Bronze);
  EXPECT_FALSE(player.game().career().best_of(trial));
  const int made = player.device.resources_made;
  player.press(Button::R);
  EXPECT_EQ(player.state().mission.phase, Phase::Countdown);
  EXPECT_LE(player.device.resources_made, made + 1);  // so it is instant
  drive_to_the_end(player);
  EXPECT_GT(player.game().career().medal_of(trial), Medal::Bronze);
  player.choose("Retry");
  player.wait(6);
  EXPECT_TRUE(player.game().moment().ghost);
}

TEST_F(Screens, AThumbLeftOnAPedalPressesNothingInTheMenuThatOpensUnderIt) {
  Player player = start(Hands::Touch);
  player.open_menu();
  const Vec2 place = player.place_of("Settings").value_or(Vec2{0});
  player.go_back();
  player.input.touch(2, place);
  player.open_menu();
  player.input.lift(2);
  player.wait(0.1);
  EXPECT_EQ(player.screen(), "pause");
  player.tap(place);
  EXPECT_EQ(player.screen(), "settings");
}

TEST_F(Screens, TheMousePointsClicksScrollsAndDragsASlider) {
  Player player = start(Hands::Keyboard, {.title = true});
  const auto drag = [&](Vec2 from, Vec2 by) {
    player.input.move_mouse(from);
    player.frame();
    player.input.set(Button::MouseLeft, true);
    player.frame();
    player.input.move_mouse(from + by);
    player.frame();
    player.input.set(Button::MouseLeft, false);
    player.wait(0.1);
  };
  const auto at = [&](std::string_view label) { return player.place_of(label).value_or(Vec2{0}); };
  drag(at("Settings"), Vec2{0});
  drag(at("Brightness") + Vec2{0.05f, 0}, {0.5f, 0});
  EXPECT_EQ(player.game().preferences().brightness, 2.5f);
  drag(at("Controls"), Vec2{0});
  EXPECT_FALSE(player.place_of("Stick dead zone"));
  player.input.scroll = -10;
  player.wait(0.1);
  EXPECT_TRUE(player.place_of("Stick dead zone"));
}

TEST_F(Screens, AMissionKeepsItsCarAndSkyAndThenGivesThePlayersOwnCarBack) {
  Player player = start(Hands::Gamepad, {.car = built_in_car("supercar")});
  player.game().career().start(0);
  EXPECT_THROW(player.session.set_option("car", "van"), InputError);
  EXPECT_THROW(player.session.set_option("rain", "1"), InputError);
  player.open_menu();
  player.choose("Garage");
  EXPECT_EQ(player.screen(), "pause");
  player.choose("Free drive");
  EXPECT_FALSE(player.game().career().is_in_mission());
  EXPECT_EQ(player.drive().car().source, "supercar");
}

TEST_F(Screens, TheGarageShowsWhatIsLockedAndKeepsOnlyWhatIsNot) {
  {
    Player player = start(Hands::Touch);
    player.open_menu();
    player.choose("Garage");
    player.choose("black");
    EXPECT_EQ(player.game().moment().car.paint, read_paint("black"));
    EXPECT_FALSE(player.place_of("Done"));
    player.go_back();
    EXPECT_EQ(player.drive().car().paint, built_in_car().paint);

    player.choose("Garage");
    const auto is_free = [&] {
      return player.game().career().prizes().is_unlocked(player.drive().car().source, {});
    };
    for (size_t i = 0; i < built_in_cars().size() && is_free(); ++i) player.choose("Car");
    ASSERT_FALSE(is_free());
    player.go_back();
    EXPECT_TRUE(is_free());

    for (uint32_t i = 0; i < 10; ++i) player.game().keeper().find("elsewhere", i);
    player.choose("Garage");
    player.choose("teal");
    player.choose("Done");
  }
  EXPECT_EQ(start().drive().car().paint, read_paint("teal"));
}

TEST_F(Screens, SettingsAreKeptUnlessAFlagSaysOtherwise) {
  {
    Player player = start(Hands::Gamepad);
    const float exposure = player.game().moment().weather.exposure;
    player.open_menu();
    player.choose("Settings");
    ASSERT_TRUE(player.focus_on("Quality"));
    player.press(Button::PadLeft);
    EXPECT_EQ(tiers[player.session.governor().tier()].name, "high");
    ASSERT_TRUE(player.focus_on("Brightness"));
    for (int i = 0; i < 5; ++i) player.press(Button::StickRight);
    EXPECT_NEAR(player.game().moment().weather.exposure / exposure, 1.5f, 0.02f);
    const Vec2 points = player.game().ui().canvas.size();
    player.choose("Text size");
    EXPECT_LT(player.game().ui().canvas.size().x, points.x);
    for (const char* label : {"Steady camera", "Flashes and flicker", "Units"})
      player.choose(label);
    player.press(Button::PadRightShoulder);
    player.choose("Traction control");
  }
  Options flags;
  flags.set("quality", "low");
  Player player = start(Hands::Keyboard, flags);
  const Preferences& preferences = player.game().preferences();
  EXPECT_EQ(tiers[player.session.governor().tier()].name, "low");
  EXPECT_EQ(preferences.brightness, 1.5f);
  EXPECT_TRUE(preferences.miles);
  EXPECT_TRUE(player.drive().camera.steady);
  EXPECT_FALSE(player.game().moment().weather.flickers);
  EXPECT_EQ(player.drive().controls.assists, Assists{.traction = false});
}

TEST_F(Screens, RebindingSwapsButtonsLeavesNothingHeldAndIsKept) {
  {
    Player player = start();
    player.input.set(Button::Space, true);
    player.open_menu();
    EXPECT_TRUE(player.drive().controls.handbrake);
    player.choose("Settings");
    player.press(Button::E);
    player.press(Button::E);
    player.choose("Handbrake");
    player.press(Button::H);
    player.choose("Go");
    player.press(Button::PadSouth);
    player.input.set(Button::Space, false);
    player.go_back();
    player.go_back();
    ASSERT_EQ(player.screen(), "driving");
    EXPECT_FALSE(asks_anything(player.drive().controls) || player.drive().controls.horn);
  }
  Player player = start();
  for (const Button button : {Button::H, Button::Space, Button::PadSouth})
    player.input.set(button, true);
  player.frame();
  EXPECT_TRUE(player.drive().controls.handbrake && player.drive().controls.horn);
  EXPECT_EQ(player.drive().controls.throttle, 1);
  EXPECT_EQ(player.game().preferences().bindings.button(Action::Handbrake, true),
            Button::PadRightTrigger);
}

TEST_F(Screens, TheMapFindsTheWayToAPlaceAndAnotherWhenTheCarLeavesIt) {
  Player player = start(Hands::Touch);
  player.choose("Minimap");
  player.tap({0.4f, 0.3f});
  Navigator& navigator = player.game().navigator();
  ASSERT_TRUE(navigator.destination);
  const Vec3 goal = navigator.destination.value_or(Vec3{0});
  EXPECT_GT(navigator.left_m(), 0.95f * distance(goal, player.state().car.body.pose.position));
  player.go_back();
  player.drive().on_autopilot = true;
  for (int second = 0; second < 40 && navigator.destination; ++second) {
    player.drive().skip(1);
    player.frame(0.25);
    if (!navigator.destination) break;
    ASSERT_GT(navigator.left_m() + 60, distance(goal, player.state().car.body.pose.position));
  }
  navigator.destination = player.state().car.body.pose.position;
  player.frame();
  EXPECT_FALSE(navigator.destination);
  EXPECT_EQ(player.game().notice(), "You have arrived");
}

TEST_F(Screens, AKeyAPadOrAFingerRewinds) {
  Player player = start(Hands::Touch);
  player.hold(Button::W, 5);
  const auto expect_rewound = [&](const auto& act) {
    const uint32_t step = player.state().step;
    act();
    EXPECT_NEAR(step - player.state().step, 120, 2);
  };
  expect_rewound([&] { player.hold(Button::Z, 0.5); });
  expect_rewound([&] { player.hold(Button::PadNorth, 0.5); });
  expect_rewound([&] {
    player.input.touch(1, Vec2{40, 96} / Vec2{phone});
    player.wait(0.5);
  });
}

TEST_F(Screens, AReplayIsWatchedSavedAndOpenedElsewhereAndTheDriveGoesOnAsItWas) {
  Player player = start();
  player.hold(Button::W, 6);
  player.open_menu();
  const uint64_t hash = player.state().hash();
  player.choose("Replay");
  player.wait(2);
  const Snapshot& moment = player.game().moment();
  const Vec3 to_car = moment.car.pose.position - moment.camera.pose.position;
  EXPECT_GT(dot(normalize(to_car), moment.camera.pose.forward()), 0.95f);
  const Vec3 stand = moment.camera.pose.position;
  player.frame();
  EXPECT_EQ(moment.camera.pose.position, stand);
  player.choose("Save");
  const NamedFile file = player.game().errands.to_keep.value_or(NamedFile{});
  player.go_back();
  EXPECT_EQ(player.state().hash(), hash);

  Player other(strip(), {}, storage, Hands::Keyboard);
  put_in_play(open_file(file.name, file.bytes, {}, {}), other.game());
  other.wait(7);
  EXPECT_EQ(other.screen(), "replay");
  EXPECT_EQ(other.state().hash(), hash);
}

TEST_F(Screens, APhotographHasItsOwnCameraAndSkyAndLeavesTheDriveAlone) {
  Player player = start();
  player.open_menu();
  const uint64_t hash = player.state().hash();
  player.choose("Photo");
  const Snapshot before = player.game().moment();
  player.hold(Button::W, 1);
  EXPECT_NEAR(distance(player.game().moment().camera.pose.position, before.camera.pose.position), 6,
              0.5f);
  player.press(Button::X);
  for (const char* label : {"Hour", "Rain", "Gloom"}) {
    ASSERT_TRUE(player.focus_on(label));
    player.press(Button::Right);
  }
  const Weather& weather = player.game().moment().weather;
  EXPECT_NE(weather.hour, before.weather.hour);
  EXPECT_GT(weather.rain, before.weather.rain);
  EXPECT_GT(weather.gloom, before.weather.gloom + 0.09f);
  player.press(Button::Enter);
  EXPECT_TRUE(player.requests.save_picture);
  EXPECT_EQ(player.state().hash(), hash);
}

TEST_F(Screens, TheMenuChangesTheSkyAndTheWorldAndQuits) {
  Player player = start();
  player.open_menu();
  player.choose("Weather");
  ASSERT_TRUE(player.focus_on("Rain"));
  player.hold(Button::Right, 2);
  EXPECT_EQ(player.drive().outlook().rain, 1);
  player.go_back();
  player.choose("World");
  player.choose("Metro");
  EXPECT_TRUE(player.game().world().has_city());
  EXPECT_EQ(player.screen(), "driving");
  player.wait(1.5);
  EXPECT_EQ(usual_world(&storage), "metro");
  player.open_menu();
  player.choose("Quit");
  EXPECT_TRUE(player.requests.quit);
}

TEST_F(Screens, ASaveIsExportedAndImportedAndTroubleWithOneIsTold) {
  Player player = start(Hands::Touch);
  player.game().keeper().find("elsewhere", 7);
  player.game().choose("units", "imperial");
  player.open_menu();
  for (const char* label : {"Settings", "Save", "Export the save"}) player.choose(label);
  const NamedFile file = player.game().errands.to_keep.value_or(NamedFile{});

  MemoryStorage damaged;
  damaged.texts["save.json"] = file.bytes.substr(0, 30);
  Player other(strip(), {}, damaged, Hands::Keyboard);
  EXPECT_THAT(std::string(other.game().notice()), HasSubstr("damaged"));
  put_in_play(open_file(file.name, file.bytes, {}, {}), other.game());
  EXPECT_TRUE(other.game().keeper().progress_in("elsewhere").found.contains(7));
  EXPECT_TRUE(other.game().preferences().miles);
}

TEST(Canvas, AnOutlineIsFilledButForItsHoleAndItsBay) {
  OutlineFiller filler;
  filler.add_ring(std::array<Vec2, 5>{{{0, 0}, {5, 4}, {10, 0}, {10, 10}, {0, 10}}});
  filler.add_ring(std::array<Vec2, 3>{{{2, 6}, {2, 8}, {5, 8}}});
  float area = 0;
  for (const Facet& at : filler.fill()) {
    area += (at[1].x - at[0].x + at[2].x - at[3].x) / 2 * (at[3].y - at[0].y);
  }
  EXPECT_NEAR(area, 100 - 20 - 3, 1e-3f);
}

TEST(Flashes, ALooseLampBurnsSteadilyWithoutThem) {
  Snapshot moment;
  moment.car.panels[index_of(Panel::LeftHeadlamp)].condition = Condition::Loose;
  for (const bool flickers : {true, false}) {
    moment.weather.flickers = flickers;
    std::set<float> shares;
    for (int frame = 0; frame < 600; ++frame) {
      moment.time_s = frame / 60.0;
      shares.insert(lamp_share(moment, Panel::LeftHeadlamp));
    }
    EXPECT_EQ(shares.size() > 1, flickers);
  }
}

// With no renderer, and with the focus put wherever the search needs it.
class Surveyor {
 public:
  Surveyor(Game& game, const Display& display, Hands hands) : game_(&game), display_(display) {
    input_.hands = hands;
    for (int i = 0; i < 4; ++i) game_->frame(input_, display_, 0);
  }

  void expect_all_in_view_and_apart() const {
    const Ui& ui = game_->ui();
    for (const Ui::Control& target : ui.tap_targets()) {
      if (target.label == "Place") continue;  // the map itself
      SCOPED_TRACE(target.label);
      EXPECT_TRUE(ui.area.contains(target.box.centre()));
      EXPECT_GE(std::min(target.box.size().x, target.box.size().y), 30);
    }
    for (const Ui::Control& control : ui.controls()) {
      if (control.in_list) continue;
      EXPECT_TRUE(ui.area.contains(control.box.low) && ui.area.contains(control.box.high))
          << control.label;
      for (const Ui::Control& other : ui.controls()) {
        const Vec2 shared =
            glm::min(control.box.high, other.box.high) - glm::max(control.box.low, other.box.low);
        EXPECT_TRUE(&other == &control || other.in_list || shared.x <= 0 || shared.y <= 0)
            << control.label;
      }
    }
  }

  void expect_arrows_reach_all() {
    std::set<size_t> reached{0};
    std::vector<size_t> waiting{0};
    while (!waiting.empty() && !game_->ui().controls().empty()) {
      const size_t from = waiting.back();
      waiting.pop_back();
      for (const Button arrow : {Button::Up, Button::Down, Button::Left, Button::Right}) {
        if (arrow >= Button::Left && game_->ui().controls()[from].takes_steps) break;
        game_->screen().focus = {.control = from};
        input_.pressed.set(static_cast<size_t>(arrow));
        game_->frame(input_, display_, 0);
        input_.end_frame();
        const size_t to = game_->screen().focus.control;
        if (reached.insert(to).second) waiting.push_back(to);
      }
    }
    EXPECT_GE(reached.size(), game_->ui().controls().size());
  }

 private:
  Game* game_;
  Display display_;
  Input input_;
};

void open_every_menu(Game& game) {
  game.open(title_screen());
  game.open(pause_screen());
  game.open(sky_screen());
  game.open(worlds_screen(game));
  game.open(garage_screen(game));
  game.open(map_screen());
  game.open(missions_screen(game));
  game.open(briefing_screen(0));
  game.open(photo_screen(game));
  for (size_t tab = 0; tab < 5; ++tab) game.open(settings_screen(tab));
}

TEST(Layout, EveryControlIsInViewAndWithinReachAtAnySizeOfScreenOrText) {
  Game game(forest(), {}, {.is_native = true});
  const std::array displays{Display{{1920, 1080}},
                            Display{{640, 480}},
                            Display{{2532, 1170}, 3, {47, 0, 47, 21}},
                            Display{{1170, 2532}, 3, {0, 47, 0, 34}},
                            Display{{1136, 640}, 2},
                            Display{{640, 1136}, 2}};
  for (const std::string_view size : {"normal", "largest"}) {
    game.set_option("text-size", size);
    open_every_menu(game);
    for (; game.is_in_menu(); game.close()) {
      for (const Display& display : displays) {
        SCOPED_TRACE(std::format("{}, {} text, {}x{}", game.screen().name(), size,
                                 display.size_px.x, display.size_px.y));
        Surveyor surveyor(game, display, display.pixel_ratio > 1 ? Hands::Touch : Hands::Keyboard);
        surveyor.expect_all_in_view_and_apart();
        surveyor.expect_arrows_reach_all();
      }
    }
  }
}

}  // namespace
}  // namespace lowbeam
