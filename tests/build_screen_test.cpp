#include <gmock/gmock.h>

#include "app/build/build_screens.hpp"
#include "app/build/project.hpp"
#include "app/session.hpp"
#include "null_device.hpp"
#include "world/city/built.hpp"
#include "worlds.hpp"

namespace lowbeam::build {
namespace {

constexpr Display desktop{{1280, 720}};
constexpr Display phone{{780, 1688}, 2};

// One running copy of the game, worked through nothing but its input.
class Player {
 public:
  Player(Storage& storage, const Display& display, bool by_touch)
      : session_(build_world(blank_land()), options(), {.abilities = {.storage = &storage}}),
        display_(display),
        by_touch_(by_touch) {
    session_.use_device(&device);
    if (by_touch) input.hands = Hands::Touch;
    wait(0.1);
  }

  Game& game() { return session_.game(); }
  const World& world() { return game().project ? *game().project->editor.world() : game().world(); }
  std::string_view screen() { return game().screen().name(); }
  Camera camera() { return game().moment().camera; }

  void wait(double seconds) {
    for (int frame = 0; frame < std::max(1.0, seconds * 20); ++frame) {
      session_.frame(input, display_, 0.05);
      input.end_frame();
    }
  }

  void type(Button key) {
    input.set(key, true);
    input.set(key, false);
    if (by_touch_) input.hands = Hands::Touch;
    wait(0.1);
  }

  void press(std::initializer_list<std::string_view> labels) {
    for (const std::string_view label : labels) {
      const std::span targets = game().ui().tap_targets();
      const auto target = std::ranges::find(targets, label, &Ui::Control::label);
      ASSERT_NE(target, targets.end()) << label << " on " << screen();
      const Box& area = game().ui().area;
      ASSERT_TRUE(area.contains(target->box.low) && area.contains(target->box.high)) << label;
      const Vec2 place = target->box.centre() / game().ui().canvas.size();
      hold(place);
      let_go();
    }
  }

  Vec2 place_of(Vec2 point) {
    const Viewport view{camera(), Vec2{display_.size_px}};
    return view.project(at_height(point, visible_height(world(), point))).value_or(Vec2{0}) /
           view.size;
  }

  void hold(Vec2 place) {
    if (by_touch_) {
      input.touch(0, place);
    } else {
      input.move_mouse(place);
      input.set(Button::MouseLeft, true);
    }
    wait(0);
  }

  void let_go() {
    input.lift(0);
    input.set(Button::MouseLeft, false);
    wait(0.1);
  }

  // Between points of the map.
  void drag(Vec2 from, Vec2 to) {
    const Box ends{place_of(from), place_of(to)};
    for (int step = 0; step <= 8; ++step) hold(mix(ends.low, ends.high, ratio(step, 8)));
    let_go();
  }
  void tap(Vec2 point) { drag(point, point); }

  NullDevice device;
  Input input;

 private:
  static Options options() {
    Options options;
    options.set("title", "on");
    options.set("quality", "eco");
    return options;
  }

  Session session_;
  Display display_;
  bool by_touch_;
};

class BuildingBy : public testing::TestWithParam<bool> {
 protected:
  MemoryStorage storage;
  Player player{storage, GetParam() ? phone : desktop, GetParam()};
};

// The car waits at z = -90, and the camera looks at it.
TEST_P(BuildingBy, DrawsRaisesPlacesUndoesAndDrivesOn) {
  player.press({"Build", "This one", "Roads"});
  const std::string blank = write_world_file(player.world().file);
  player.drag({-35, -65}, {45, -60});
  ASSERT_EQ(player.world().roads().junctions().size(), 1);
  EXPECT_EQ(player.world().roads().junctions()[0].arms.size(), 4);
  const uint64_t pipelines = player.device.counters().pipelines;

  player.press({"Land", "Less"});
  player.drag({35, -105}, {35, -110});
  EXPECT_GT(player.world().ground.height({35, -108}), 1);
  player.press({"Place"});
  player.tap({-22, -95});
  player.tap({0, -80});  // on the road
  ASSERT_EQ(player.world().built->houses().size(), 1);
  const std::string built = write_world_file(player.world().file);

  player.press({"Undo", "Undo", "Undo"});
  EXPECT_TRUE(write_world_file(player.world().file) == blank);
  player.press({"Redo", "Redo", "Redo", "Drive"});
  EXPECT_EQ(player.screen(), "driving");
  EXPECT_TRUE(write_world_file(player.game().world().file) == built);
  EXPECT_LE(player.device.counters().pipelines, pipelines + 4);  // the first house brings its own
  player.input.set(Button::W, true);
  player.wait(3);
  EXPECT_GT(player.game().moment().car.pose.position.z, -75);

  player.input.set(Button::W, false);
  player.type(Button::Escape);
  player.press({"Build", "Undo"});
  EXPECT_TRUE(player.world().built->houses().empty());
}

TEST_P(BuildingBy, SetsOutARoadPointByPoint) {
  player.press({"Build", "This one", "Roads"});
  for (const Vec2 point : {Vec2{-30, -110}, {-33, -80}, {-24, -55}, {0, -45}}) player.tap(point);
  EXPECT_EQ(player.world().roads().roads().size(), 2);
  EXPECT_EQ(player.world().roads().junctions().size(), 1);
  player.tap({30, -100});  // the road has ended, so this only begins another
  EXPECT_EQ(player.world().roads().roads().size(), 2);
}

INSTANTIATE_TEST_SUITE_P(Build, BuildingBy, testing::Bool(),
                         [](const auto& touch) { return touch.param ? "Touch" : "Mouse"; });

TEST(BuildRace, StartsFromTheBar) {
  MemoryStorage storage;
  Player player(storage, desktop, false);
  player.press({"Build", "This one", "Course", "Checkpoint"});
  player.input.move_mouse(Vec2{0.5f});
  player.input.scroll = -4;
  player.wait(1);
  player.tap({0, 80});
  player.press({"Race"});
  const Mission* mission = player.game().drive().simulation().mission();
  ASSERT_NE(mission, nullptr);
  EXPECT_EQ(mission->spec.title, "Your race");
  EXPECT_FALSE(player.game().is_showing_edits());
}

TEST(BuildMode, ShowsTheForestWithLandButDrivesOnInItAsItIs) {
  MemoryStorage storage;
  Player player(storage, desktop, false);
  Game& game = player.game();
  game.change_world(forest());
  game.open(build_screen());
  player.wait(0.2);
  EXPECT_TRUE(game.shown_world().has_land());
  EXPECT_FALSE(game.project->has_unsaved_work());
  player.press({"Drive"});
  EXPECT_EQ(game.shown_world().file, forest().file);
  EXPECT_EQ(&game.world(), &game.shown_world());
}

TEST(BuildCamera, TheMouseZoomsToItsPointerTurnsAndPans) {
  MemoryStorage storage;
  Player player(storage, desktop, false);
  player.press({"Build", "This one"});
  const Vec2 spot{30, -70};
  const Vec2 place = player.place_of(spot);
  const float height_m = player.camera().pose.position.y;
  player.input.move_mouse(place);
  player.input.scroll = 3;
  player.wait(1);
  EXPECT_NEAR(player.camera().pose.position.y, height_m * 0.512f, 1);
  EXPECT_LT(distance(player.place_of(spot), place), 0.005f);
  player.hold(place);
  player.hold({0.5f, 0.6f});
  player.let_go();
  EXPECT_LT(distance(player.place_of(spot), {0.5f, 0.6f}), 0.005f);
  const Vec3 forward = player.camera().pose.forward();
  player.input.set(Button::MouseRight, true);
  player.input.move_mouse({0.7f, 0.6f});
  player.wait(0);
  EXPECT_LT(dot(player.camera().pose.forward(), forward), 0.8f);
}

TEST(BuildCamera, TwoFingersCarryTheGroundAndTakeBackWhatTheFirstBegan) {
  MemoryStorage storage;
  Player player(storage, phone, true);
  player.press({"Build", "This one", "Land"});
  const std::array spots{Vec2{15, -80}, Vec2{-15, -95}};
  const std::array from{player.place_of(spots[0]), player.place_of(spots[1])};
  for (int frame = 0; frame < 4; ++frame) player.hold(from[0]);
  EXPECT_GT(player.world().ground.height(spots[0]), 0.2f);
  player.input.touch(1, from[1]);
  player.wait(0);
  EXPECT_EQ(player.world().ground.height(spots[0]), 0);
  const std::array to{Vec2{0.2f, 0.5f}, Vec2{0.85f, 0.42f}};
  for (int step = 1; step <= 10; ++step) {
    for (const int i : {0, 1}) player.input.touch(i, mix(from[i], to[i], ratio(step, 10)));
    player.wait(0);
  }
  for (const int i : {0, 1}) EXPECT_LT(distance(player.place_of(spots[i]), to[i]), 0.005f);
  player.input.lift(1);
  player.wait(0.5);
  player.let_go();
  EXPECT_FALSE(player.game().project->editor.can_undo());
}

// Returns the file, as it is shared.
std::string build_a_house(Player& player, Vec2 point) {
  player.press({"Place"});
  player.tap(point);
  player.wait(0.5);
  player.press({"Menu", "Share as a file", "Back"});
  return player.game().errands.to_keep.value_or(NamedFile{}).bytes;
}

TEST(BuildSaving, WorkThatACrashLeftUnsavedIsOfferedBackOnce) {
  MemoryStorage storage;
  Player player(storage, desktop, false);
  player.press({"Build", "This one", "Place"});
  player.tap({30, -80});
  player.wait(0.4);
  MemoryStorage after_crash;
  after_crash.texts = storage.texts;

  Player next(after_crash, desktop, false);
  EXPECT_EQ(next.screen(), "build recovery");
  next.press({"Build on"});
  EXPECT_EQ(next.screen(), "build");
  EXPECT_EQ(next.world().built->houses().size(), 1);

  Player last(after_crash, desktop, false);
  last.press({"Build", "My Land (unsaved)", "Menu", "Save"});
  const std::vector<Kept> kept = Shelf(after_crash).list();
  ASSERT_EQ(kept.size(), 1);
  EXPECT_FALSE(kept[0].is_draft);
}

TEST(BuildSaving, ASavedWorldOpensAsTheSameFileUnderItsNewName) {
  MemoryStorage storage;
  Player player(storage, phone, true);
  player.press({"Build", "Blank", "Menu", "Rename", "E", "L", "M", "Space", "2", "Done", "Back"});
  const std::string shared = build_a_house(player, {30, -80});
  EXPECT_EQ(player.game().errands.to_keep.value_or(NamedFile{}).name, "elm-2.json");
  player.press({"Menu", "Save"});

  Player next(storage, desktop, false);
  next.press({"Build", "Elm 2"});
  EXPECT_TRUE(write_world_file(next.world().file) == shared);
  EXPECT_FALSE(next.game().project->has_unsaved_work());
}

TEST(BuildSaving, TwoCopiesThatSaveOneWorldKeepBoth) {
  MemoryStorage storage;
  Player first(storage, desktop, false);
  first.press({"Build", "This one", "Menu", "Save", "Back"});
  Player second(storage, desktop, false);
  second.press({"Build", "My Land"});
  const std::array files{build_a_house(first, {30, -80}), build_a_house(second, {-30, -80})};
  for (Player* player : {&first, &second}) player->press({"Menu", "Save"});
  const Shelf shelf(storage);
  std::vector<std::string> kept;
  for (const Kept& world : shelf.list()) kept.push_back(shelf.read(world));
  EXPECT_THAT(kept, testing::UnorderedElementsAreArray(files));
}

TEST(BuildSaving, FullOrDamagedStorageLosesNothingInHand) {
  struct FullStorage : MemoryStorage {
    void write(const std::string& /*name*/, const std::string& /*text*/) override {
      throw std::runtime_error("there is no room");
    }
  } storage;
  storage.texts = {{"world-1.label", "1 0  Cut off"}, {"world-1.json", R"({"version": 1, "ro)"}};
  Player player(storage, desktop, false);
  player.press({"Build", "This one"});
  const std::string shared = build_a_house(player, {30, -80});
  player.press({"Menu", "Save", "New or open", "Cut off"});
  EXPECT_TRUE(player.game().project->has_unsaved_work());
  EXPECT_TRUE(player.game().project->as_file().bytes == shared);
}

}  // namespace
}  // namespace lowbeam::build
