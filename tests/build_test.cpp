#include <gmock/gmock.h>

#include "game/build/editor.hpp"
#include "game/build/race_edits.hpp"
#include "game/build/random_edits.hpp"
#include "game/drive.hpp"
#include "world/city/built.hpp"
#include "worlds.hpp"

namespace lowbeam::build {
namespace {

using testing::HasSubstr;

Editor editor_of(WorldFile file, size_t budget_bytes = Editor::usual_budget_bytes) {
  return Editor(std::make_shared<const World>(build_world(std::move(file))), budget_bytes);
}

// Blank land has one road, along z from -90 to 90.
class Editing : public testing::Test {
 protected:
  const World& world() const { return *editor.world(); }
  const RoadGraph& roads() const { return world().roads(); }

  // Returns the objection, if there is one.
  std::string use(Tool tool, std::vector<Vec2> path, float seconds = 0, float height_m = 0) {
    const std::shared_ptr<const World> before = editor.world();
    const Plan plan = plan_use(*before, {tool, std::move(path), settings, 3, seconds, height_m});
    const std::optional<Objection> objection = editor.commit(plan);
    EXPECT_EQ(editor.world() == before, objection || !plan.apply);
    return objection ? objection->reason : "";
  }

  std::vector<size_t> arms_of_junctions() const {
    std::vector<size_t> counts;
    for (const Junction& junction : roads().junctions()) counts.push_back(junction.arms.size());
    std::ranges::sort(counts);
    return counts;
  }

  Editor editor = editor_of(blank_land());
  ToolSettings settings;
};

TEST_F(Editing, RoadsJoinWhereTheyCrossOrEnd) {
  EXPECT_EQ(use(Tool::Road, {{-80, 0}, {80, 10}}), "");
  EXPECT_EQ(use(Tool::Road, {{120, -60}, {3, -58}}), "");  // short of the centreline
  EXPECT_EQ(use(Tool::Road, {{-120, 60}, {9, 58}}), "");   // just past the asphalt
  EXPECT_THAT(arms_of_junctions(), testing::ElementsAre(3, 3, 4));
}

TEST_F(Editing, ARoadThatCarriesOnIsTheSameRoadAndCanCloseIntoARing) {
  const Vec2 start = roads().at(world().file.spawn).position;
  EXPECT_EQ(use(Tool::Road, {{1, -91}, {40, -200}}), "");
  EXPECT_EQ(roads().roads().size(), 1);
  EXPECT_LT(distance(roads().at(world().file.spawn).position, start), 3);
  const std::vector<Vec2> round{{0, 90},     {20, 160},   {110, 190}, {220, 100},
                                {230, -180}, {160, -290}, {80, -280}, {40, -200}};
  EXPECT_EQ(use(Tool::Road, round), "");
  ASSERT_EQ(roads().roads().size(), 1);
  EXPECT_TRUE(roads().roads()[0].closed);
  EXPECT_TRUE(roads().junctions().empty());
}

TEST_F(Editing, ARoadThatCrossesItselfMeetsItself) {
  EXPECT_EQ(use(Tool::Road,
                {{100, 0}, {300, 0}, {350, 50}, {300, 100}, {230, 90}, {200, 40}, {200, -80}}),
            "");
  EXPECT_THAT(arms_of_junctions(), testing::ElementsAre(4));
}

TEST_F(Editing, ABridgePassesOverARoadAndOverWater) {
  EXPECT_EQ(use(Tool::Bridge, {{-130, 0}, {130, 0}}), "");
  EXPECT_TRUE(roads().junctions().empty());
  EXPECT_GT(roads().at({1, 130}).height_m - roads().at({0, 90}).height_m, headroom_m);
  settings.brush_m = 70;
  EXPECT_EQ(use(Tool::Lower, {{400, 0}}, 1), "");
  EXPECT_THAT(use(Tool::Bridge, {{300, 0}, {400, 0}}), HasSubstr("end in the water"));
  EXPECT_EQ(use(Tool::Bridge, {{300, 0}, {500, 0}}), "");
  EXPECT_EQ(roads().at({2, 100}).level, Level::Deck);
  EXPECT_GT(roads().at({2, 100}).height_m, world().ground.at({400, 0}).water_m);
}

TEST_F(Editing, ABridgeThatLeavesARoadTooLateToClearItIsRefused) {
  use(Tool::Road, {{-100, 0}, {100, 0}});
  EXPECT_THAT(use(Tool::Bridge, {{-20, 0}, {40, 60}}), HasSubstr("no room to rise"));
}

TEST_F(Editing, AJunctionMovesWithAllItsRoadsAndAMovedEndJoins) {
  use(Tool::Road, {{-80, 0}, {80, 0}});
  EXPECT_EQ(use(Tool::Move, {{2, 1}, {17, 21}}), "");
  ASSERT_THAT(arms_of_junctions(), testing::ElementsAre(4));
  EXPECT_EQ(roads().junctions()[0].position, Vec2(15, 20));
  use(Tool::Road, {{150, -70}, {60, -70}});
  EXPECT_EQ(use(Tool::Move, {{60, -70}, {3, -60}}), "");
  EXPECT_THAT(arms_of_junctions(), testing::ElementsAre(3, 4));
}

TEST_F(Editing, RemovingAStretchLeavesTheRestAndKeepsStationsInPlace) {
  use(Tool::Road, {{-200, -40}, {200, -40}});
  use(Tool::Road, {{-200, 40}, {200, 40}});
  EXPECT_EQ(use(Tool::Station, {{120, 55}}), "");
  const Vec3 station = world().sites.at(0).centre;
  const float length_m = roads().total_length_m();
  EXPECT_EQ(use(Tool::Remove, {{0, 0}}), "");
  EXPECT_NEAR(roads().total_length_m(), length_m - 80, 1);
  EXPECT_THAT(arms_of_junctions(), testing::ElementsAre(3, 3));
  for (const Vec2 spot : {Vec2{-150, 40}, {-150, -40}, {0, -80}, {0, 80}})
    use(Tool::Remove, {spot});
  EXPECT_LT(distance(world().sites.at(0).centre, station), 3);
  EXPECT_THAT(use(Tool::Remove, {{180, 40}}), HasSubstr("remove that first"));
  EXPECT_EQ(use(Tool::Remove, {on_map(station)}), "");
  EXPECT_EQ(use(Tool::Remove, {{180, 40}}), "");
  EXPECT_THAT(use(Tool::Remove, {{180, -40}}), HasSubstr("needs one road"));
}

TEST_F(Editing, TheRulesSayWhyTheyRefuse) {
  EXPECT_EQ(use(Tool::House, {{60, 0}}), "");
  EXPECT_THAT(use(Tool::House, {{62, 1}}), HasSubstr("Something else stands"));
  EXPECT_THAT(use(Tool::House, {{0, 0}}), HasSubstr("on a road"));
  EXPECT_THAT(use(Tool::House, {{999, 0}}), HasSubstr("off the map"));
  EXPECT_THAT(use(Tool::Road, {{60, -60}, {60, 60}}), HasSubstr("building is in the way"));
  EXPECT_THAT(use(Tool::Road, {{-8, -200}, {-8, 200}}), HasSubstr("along another road"));
  EXPECT_THAT(use(Tool::Road, {{-20, -70}, {20, 70}}), HasSubstr("sharp an angle"));
  EXPECT_THAT(use(Tool::Road, {{900, 0}, {1100, 0}}), HasSubstr("off the map"));
  EXPECT_THAT(use(Tool::Station, {{500, 500}}), HasSubstr("beside a road"));
  EXPECT_THAT(use(Tool::Start, {{500, 500}}), HasSubstr("on a road"));
  EXPECT_THAT(use(Tool::Lower, {{60, 0}}, 1), HasSubstr("A house would be flooded"));
  use(Tool::Raise, {{300, 0}}, 5);
  use(Tool::Lower, {{-300, 0}}, 2);
  EXPECT_THAT(use(Tool::House, {{320, 0}}), HasSubstr("too steep"));
  EXPECT_THAT(use(Tool::House, {{-300, 0}}), HasSubstr("in water"));
  EXPECT_THAT(use(Tool::Flood, {{300, 0}}), HasSubstr("A house would be flooded"));
}

TEST_F(Editing, BrushesShapeTheGroundAndWaterFindsItsLevel) {
  const auto height = [&](float x) { return world().ground.height({x, 0}); };
  use(Tool::Raise, {{300, 0}}, 2);
  const float top_m = height(300);
  EXPECT_GT(top_m, 8);
  EXPECT_EQ(height(360), 0);
  use(Tool::Smooth, {{300, 0}}, 2);
  EXPECT_THAT(height(300), testing::AllOf(testing::Lt(top_m - 0.3f), testing::Gt(top_m / 2)));
  use(Tool::Flatten, {{300, 0}}, 3, 4);
  EXPECT_NEAR(height(300), 4, 0.05);
  EXPECT_NEAR(height(315), 4, 0.05);
  use(Tool::Lower, {{500, 0}}, 2);
  const float depth_m = world().ground.at({500, 0}).depth_m();
  EXPECT_GT(depth_m, 3);
  use(Tool::Flood, {{600, 0}});
  EXPECT_NEAR(world().ground.at({500, 0}).depth_m(), depth_m + 5.5f, 0.15);
  EXPECT_LT(world().ground.at({600, 0}).depth_m(), 0);
  use(Tool::Drain, {{500, 0}});
  EXPECT_LT(world().ground.at({500, 0}).depth_m(), 0);
}

TEST_F(Editing, WhatIsPlacedCanBeRemoved) {
  use(Tool::Woods, {{200, 0}});
  use(Tool::House, {{-12, 0}});
  use(Tool::Lamp, {{2, 40}});
  EXPECT_EQ(world().ground.woods_share({200, 0}), 1);
  const House house = world().built->houses()[0];
  EXPECT_GT(house.walls.forward.x, 0.99f);
  EXPECT_GT(world().ground.at(house.gate()).asphalt_edge_m, 1);
  const Vec2 lamp = world().built->lamps()[0].at;
  EXPECT_GT(world().ground.at(lamp).asphalt_edge_m, 1);
  for (const Vec2 spot : {Vec2{200, 0}, house.walls.centre, lamp}) use(Tool::Remove, {spot});
  EXPECT_TRUE(world().built->entries().empty());
  EXPECT_EQ(world().ground.woods_share({200, 0}), 0);
}

TEST_F(Editing, CheckpointsMakeARaceThatCanBeDrivenToItsEnd) {
  use(Tool::Road, {{0, 90}, {10, 200}, {80, 330}});
  use(Tool::Road, {{300, 0}, {300, 200}});
  EXPECT_THAT(use(Tool::Checkpoint, {{0, 50}}), HasSubstr("must be 150 m"));
  EXPECT_THAT(use(Tool::Checkpoint, {{300, 100}}), HasSubstr("No road leads"));
  EXPECT_EQ(use(Tool::Checkpoint, {{6, 180}}), "");
  EXPECT_EQ(use(Tool::Checkpoint, {{45, 270}}), "");
  const World saved = build_world(parse_world_file(write_world_file(world().file)));
  EXPECT_EQ(checkpoints_of(saved.file).size(), 3);
  Drive drive(saved, {}, true);
  drive.start_mission(static_cast<uint32_t>(own_race(saved.file).value_or(99)));
  drive.skip(40);
  EXPECT_GT(drive.simulation().state().car.body.pose.position.z, 260);
  for (const Vec2 spot : {Vec2{6, 180}, {45, 270}}) EXPECT_EQ(use(Tool::Remove, {spot}), "");
  EXPECT_FALSE(own_race(world().file));
}

TEST(EditingACity, LeavesNearlyAllOfItsBuildingsAsTheyWere) {
  Editor editor(std::make_shared<const World>(metro()));
  const Vec2 spot{-1200, 0};
  const Vec2 street = metro().roads().samples()[metro().roads().nearest_sample(spot)].position;
  EXPECT_FALSE(editor.commit(plan_use(metro(), {Tool::Remove, {street}})));
  ASSERT_LT(editor.world()->roads().total_length_m(), metro().roads().total_length_m());
  const std::span buildings = metro().city.buildings();
  const auto changed = std::ranges::count_if(buildings, [&](const Building& was) {
    const Building* now = district_building_at(*editor.world(), was.footprint.centre, 0);
    return now == nullptr || now->seed != was.seed;
  });
  EXPECT_GT(changed, 0);
  EXPECT_LT(changed, std::ssize(buildings) / 50);
}

TEST(History, ForgetsItsOldestStepsToStayWithinItsBudget) {
  constexpr size_t budget_bytes = 300'000;
  Editor editor = editor_of(blank_land(), budget_bytes);
  for (int i = 0; i < 40; ++i) {
    editor.commit(plan_use(*editor.world(),
                           {.tool = Tool::Raise, .path = {{200 + 10 * i, 0}}, .seconds = 0.1f}));
    EXPECT_LE(editor.history_bytes(), budget_bytes);
  }
  int steps = 0;
  for (; editor.can_undo(); ++steps) editor.undo();
  EXPECT_THAT(steps, testing::AllOf(testing::Gt(2), testing::Lt(40)));
}

struct Soak {
  std::string_view name;
  int tries;
};

class RandomEdits : public testing::TestWithParam<Soak> {};

TEST_P(RandomEdits, SurviveSavingAndAllComeUndone) {
  const std::string_view built_in = find_file(built_in_worlds(), GetParam().name);
  Editor editor = editor_of(built_in.empty() ? blank_land() : parse_world_file(built_in));
  const Vec2 centre = editor.world()->roads().at(editor.world()->file.spawn).position;
  std::vector<std::string> texts{write_world_file(editor.world()->file)};
  Random random{7};
  for (int i = 0; i < GetParam().tries; ++i) {
    const std::shared_ptr<const World> world = editor.world();
    const auto tool = static_cast<Tool>(1 + i % (tool_guides.size() - 1));
    editor.commit(plan_use(*world, random_use(*world, tool, centre, 250, random)));
    if (editor.world() == world) continue;
    texts.push_back(write_world_file(editor.world()->file));
    ASSERT_TRUE(write_world_file(parse_world_file(texts.back())) == texts.back())
        << guide_to(tool).name;
  }
  EXPECT_GT(std::ssize(texts), GetParam().tries / 5);

  const World opened = build_world(parse_world_file(texts.back()));
  const auto is_same = [](const Building& a, const Building& b) {
    return a.footprint.centre == b.footprint.centre && a.seed == b.seed &&
           a.street_faces == b.street_faces;
  };
  EXPECT_TRUE(
      std::ranges::equal(editor.world()->city.buildings(), opened.city.buildings(), is_same));
  Drive in_edited(*editor.world(), {}, true);
  Drive in_opened(opened, {}, true);
  for (Drive* drive : {&in_edited, &in_opened}) drive->skip(5);
  EXPECT_EQ(in_edited.simulation().state().hash(), in_opened.simulation().state().hash());

  for (size_t step = texts.size() - 1; step > 0; --step) {
    editor.undo();
    ASSERT_TRUE(write_world_file(editor.world()->file) == texts[step - 1]) << step;
  }
  EXPECT_FALSE(editor.can_undo());
  for (size_t step = 1; step < std::min<size_t>(texts.size(), 4); ++step) {
    editor.redo();
    ASSERT_TRUE(write_world_file(editor.world()->file) == texts[step]) << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Build, RandomEdits,
                         testing::Values(Soak{"blank", 300}, Soak{"forest", 100}, Soak{"coast", 51},
                                         Soak{"metro", 34}),
                         [](const auto& soak) { return std::string(soak.param.name); });

}  // namespace
}  // namespace lowbeam::build
