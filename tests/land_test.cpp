#include "world/land.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/noise.hpp"
#include "game/drive.hpp"
#include "lands.hpp"
#include "world/city/built.hpp"
#include "world/placement.hpp"
#include "world/survey.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

TEST(HeightGrid, KeepsEveryLevelOfASixteenBitRampThroughAFile) {
  std::vector<uint16_t> ramp(65'536);
  std::iota(ramp.begin(), ramp.end(), 0);
  WorldFile file = bare_file({road_through({{0, 0}, {0, 50}})});
  file.land.heights = HeightGrid({.size = {512, 128}, .cell_m = {3, 7}}, ramp);
  const HeightGrid read = parse_world_file(write_world_file(file)).land.heights;
  for (int i = 0; i < 65'536; ++i) {
    const Int2 node{i % 512, i / 512};
    ASSERT_EQ(read.level(node), i);
    ASSERT_NEAR(read.height_m(read.position_of(node)), ratio(i - flat_level, 64), 0.002f);
  }
}

TEST(HeightGrid, PacksNoiseAndTheGreatestJumps) {
  Random random{7};
  std::vector<uint16_t> levels(size_t{131} * 67);
  for (uint16_t& level : levels)
    level = random.chance(0.5f) ? random.next() : 65'535 * random.below(2);
  const HeightGrid grid({.size = {131, 67}}, levels);
  const HeightGrid read = HeightGrid::unpack(grid.frame(), grid.pack());
  for (int i = 0; i < 131 * 67; ++i) ASSERT_EQ(read.level({i % 131, i / 131}), levels[i]);
}

TEST(HeightGrid, IsSmoothAcrossItsCellsAndItsBlocksAndPastItsEdge) {
  const HeightGrid grid = grid_of([](Vec2 at) { return 20 * std::sin(at.x / 90) + at.y / 10; }, 8);
  float slope = 0;
  for (int i = 0; i < 12'000; ++i) {
    const Vec2 at{ratio(i, 4) - 300, 37};
    const float next = (grid.height_m(at + Vec2{0.25f, 0}) - grid.height_m(at)) * 4;
    ASSERT_LT(std::abs(next), 0.3f) << at.x;
    if (i > 0 && at.x < 480) ASSERT_NEAR(next, slope, 0.003f) << at.x;
    slope = next;
  }
  EXPECT_GT(std::abs(grid.height_m({1500, 0}) - grid.height_m({1620, 0})), 1) << "hills go on";
  EXPECT_EQ(grid.height_within_m({1500, 0}), grid.frame().middle_m);
}

TEST(HeightGrid, ACopyIsNotChangedByAnEditAndAVastOneSavesSmall) {
  WorldFile file = bare_file({road_through({{0, 0}, {0, 50}})});
  file.land.sculpt = HeightGrid({.size = {4097, 4097}});
  const WorldFile before = file;
  file.land.sculpt.set_height({4096, 2000}, 3);
  EXPECT_TRUE(before.land.sculpt.is_flat());
  const std::string text = write_world_file(file);
  EXPECT_LT(text.size(), 1000);
  EXPECT_EQ(parse_world_file(text).land.sculpt.height_at_node({4096, 2000}), 3);
}

TEST(Land, ThatIsFlatIsSavedAsNoneAndLoadsFlat) {
  WorldFile file = bare_file({road_through({{0, 0}, {0, 50}})});
  const std::string without = write_world_file(file);
  EXPECT_THAT(without, testing::Not(HasSubstr("land")));
  file.land.sculpt = HeightGrid::for_sculpting(file.size_m);
  file.land.sculpt.set_height({9, 9}, 5);
  EXPECT_NE(write_world_file(file), without);
  file.land.sculpt.set_height({9, 9}, 0);
  EXPECT_EQ(write_world_file(file), without);
  EXPECT_EQ(world_from(without).ground.height({123, -77}), 0);
}

TEST(Land, SculptingAddsToDescribedHills) {
  WorldFile file = forest().file;
  file.land.sculpt = HeightGrid::for_sculpting(file.size_m);
  const Int2 node = file.land.sculpt.frame().size / 2 + Int2{-28, 26};
  file.land.sculpt.set_height(node, 6);
  const World world = build_world(file);
  const Vec2 at = file.land.sculpt.position_of(node);
  EXPECT_NEAR(world.ground.hill_height(at), forest().ground.hill_height(at) + 6, 0.01f);
  EXPECT_EQ(world.ground.hill_height(at + 20.0f), forest().ground.hill_height(at + 20.0f));
}

TEST(WorldWriter, GivesTheSameBytesAndTheSameWorldAgain) {
  for (const EmbeddedFile& built_in : built_in_worlds()) {
    const WorldFile first = parse_world_file(find_file(built_in_worlds(), built_in.name));
    const std::string text = write_world_file(first);
    WorldFile second = parse_world_file(text);
    EXPECT_EQ(write_world_file(second), text) << built_in.name;
    // These compare by identity; the text covers them.
    second.built = first.built;
    second.pastimes = first.pastimes;
    second.land.island = first.land.island;
    EXPECT_TRUE(second == first) << built_in.name;
  }
}

TEST(WorldWriter, KeepsWhatAMapBrings) {
  WorldFile file = bare_file({road_through({{0, 0}, {0.1f, 1}, {0, 50}, {9, 90}}),
                              road_through({{5, 0}, {1 / 3.0f, 50}})});
  file.credit = "\xC2\xA9 \"Somebody\"\\";
  file.roads[0].name = file.roads[1].name = "twice";
  file.roads[0].passages = {{}, {Structure::Tunnel, -2}, {Structure::Open, -1}, {}};
  file.spawn = {1, 4};
  file.water = {
      -3, {{{0, 0}, {9, 0}, {0, 9}}}, {{{{{1, 1}, {5, 1}, {1, 7}}}, 2}}, {{{{0, 0}, {40, 3}}, 7}}};
  file.woods.patches = {{{{{1, 1}, {5, 1}, {1, 7}}}, 0.25f}};
  file.traffic.signals.emplace();
  for (RoadSpec& road : file.roads) road.rises_m.resize(road.points.size());
  const WorldFile read = parse_world_file(write_world_file(file));
  file.pastimes = read.pastimes;
  EXPECT_TRUE(read == file);
}

TEST(WorldFile, NamesWhatIsWrongWithItsLand) {
  const auto complaint = [](std::string_view more) -> std::string {
    try {
      strip("", more);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  };
  const auto grid = [&](std::string_view size, std::string_view levels) {
    return complaint(std::format(
        R"(, "land": {{"heights": {{"size": {}, "corner_m": [0, 0], "cell_m": [9, 9], "levels": "{}"}}}})",
        size, levels));
  };
  EXPECT_EQ(grid("[2, 2]", "CCCC"), "accepted");
  EXPECT_THAT(grid("[2, 2]", "CCC"), HasSubstr("land.heights.levels: the packed numbers end"));
  EXPECT_THAT(grid("[2, 2]", "CCCCC"), HasSubstr("more levels"));
  EXPECT_THAT(grid(R"([2, 2], "check": 1)", "CCCC"), HasSubstr("levels have changed"));
  EXPECT_THAT(grid("[2, 2]", "C!CC"), HasSubstr("damaged"));
  EXPECT_THAT(grid("[16000, 16000]", "C"), HasSubstr("land.heights.size: more than the limit"));
  EXPECT_THAT(complaint(R"(, "water": {"rivers": [{"points": [[0, 0]]}]})"),
              HasSubstr("water.rivers[0].points: expected a list of 2"));
}

TEST(Water, FloodsByHeight) {
  WorldFile file =
      bare_file({road_through({{200, 0}, {200, 50}})}, [](Vec2 at) { return at.x / 10; });
  file.water.level_m = 4;
  const World world = build_world(file);
  EXPECT_NEAR(world.ground.at({10, 0}).depth_m(), 3, 0.01f);
  EXPECT_NEAR(world.ground.at({70, 0}).depth_m(), -3, 0.01f);
}

TEST(Water, ARiverNeverClimbsOrSpillsAndReachesTheSea) {
  WorldFile file = bare_file({road_through({{400, 300}, {400, 350}})}, [](Vec2 at) {
    return (at.x + 300) / 12 + 9 * std::sin(at.x / 45) + at.y / 8;
  });
  file.water = {.level_m = 0, .rivers = {{{{400, 0}, {150, 40}, {-100, -30}, {-460, 0}}, 14}}};
  const World world = build_world(file);
  const std::span<const RiverPoint> river = world.ground.land().waters().rivers();
  ASSERT_GT(river.size(), 80);
  EXPECT_GT(river.front().level_m, 40);
  EXPECT_EQ(river.back().level_m, 0);
  for (size_t i = 1; i < river.size(); ++i) {
    EXPECT_LE(river[i].level_m, river[i - 1].level_m);
    EXPECT_GT(world.ground.at(river[i].position).depth_m(), 0.5f) << i;
    if (river[i].level_m < 0.1f) continue;
    const Vec2 down = normalize(river[i].position - river[i - 1].position);
    EXPECT_GT(dot(world.ground.water_at(river[i].position).flow_m_s, down), 0.3f);
    for (const float side : {-1.0f, 1.0f}) {
      const Vec2 bank = river[i].position + left_of(down) * (side * (river[i].half_width_m + 5));
      EXPECT_LT(world.ground.at(bank).depth_m(), 0) << i;
    }
  }
}

TEST(Water, ALakeAndAMappedSeaAreHeldByTheirOutlinesOnAnyLand) {
  WorldFile file =
      bare_file({road_through({{0, 300}, {0, 350}})}, [](Vec2 at) { return at.x / 8; });
  file.water.lakes = {{{{{100, -50}, {300, -50}, {300, 50}, {100, 50}}}}};
  file.water.sea = {{{-500, -500}, {500, -500}, {500, -200}, {-500, -200}}};
  const World world = build_world(file);
  const auto depth_m = [&](Vec2 at) { return world.ground.at(at).depth_m(); };
  EXPECT_NEAR(world.ground.water_at({290, 0}).level_m, 11.4f, 0.1f);
  EXPECT_GT(depth_m({290, 0}), 2);
  EXPECT_LT(depth_m({96, 0}), 0);
  EXPECT_GT(depth_m({400, -450}), 15) << "high land is dug out";
  EXPECT_LT(depth_m({-400, 0}), -1) << "low land is raised";
}

TEST(Water, ACarIsRecoveredFromTheDeepButMayWade) {
  Simulation simulation(coast(), coupe());
  const auto resets_at_depth = [&](float depth_m) {
    Vec2 spot{-140, 570};
    while (coast().ground.at(spot).depth_m() < depth_m) spot.y += 0.25f;
    put_car(simulation, spot, pi / 2);
    run_for(simulation, 2);
    return simulation.state().tally.resets;
  };
  EXPECT_EQ(resets_at_depth(0.25f), 0);
  EXPECT_EQ(resets_at_depth(1.5f), 1);
  EXPECT_LT(coast().ground.at(on_map(position_of(simulation))).asphalt_edge_m, 0);
}

TEST(Placement, GivesTheReasonAndTheHeightsOfFloorAndPlinth) {
  WorldFile file = bare_file({road_through({{0, -200}, {0, 200}})},
                             [](Vec2 at) { return at.x < 300 ? at.x / 5 : at.x - 240; });
  file.water.level_m = -20;
  file.built.edit().houses = {{.at = {100, 100}}};
  const World world = build_world(file);
  const auto plot = [](Vec2 at) { return Rectangle{at, {0, 1}, {5, 5}}; };
  EXPECT_EQ(why_not(world, plot({100, 0})), Refusal::None);
  EXPECT_EQ(why_not(world, plot({-96, 0})), Refusal::Water);
  EXPECT_EQ(why_not(world, plot({350, 0})), Refusal::Slope);
  EXPECT_EQ(why_not(world, Vec2{350, 0}), Refusal::Slope);
  EXPECT_EQ(why_not(world, plot({9, 0})), Refusal::Road);
  EXPECT_EQ(why_not(world, Rectangle{{0, 0}, {0, 1}, {30, 2}}), Refusal::Road);
  EXPECT_EQ(why_not(world, plot({104, 102})), Refusal::Overlap);
  EXPECT_EQ(why_not(world, plot({100, 498})), Refusal::OffMap);
  const Stand stand = stand_on(world.ground, plot({100, 0}));
  EXPECT_NEAR(stand.floor_m, 21, 0.01f);
  EXPECT_NEAR(stand.base_m, 19, 0.01f);
}

// It is judged on a finer grid than the rules look at, so each margin is a little less than theirs.
void expect_clear_dry_and_founded(const World& world, const Rectangle& plot) {
  const Stand stand = stand_on(world.ground, plot);
  for_each_cell(Int2{-5}, Int2{5}, [&](Int2 at) {
    const Vec2 local = plot.half_m * Vec2{at} / 5.0f;
    const Vec2 spot = plot.centre + left_of(plot.forward) * local.x + plot.forward * local.y;
    const GroundPoint there = world.ground.at(spot);
    EXPECT_LE(std::max(std::abs(spot.x), std::abs(spot.y)), 500);
    EXPECT_GT(there.asphalt_edge_m, 0);
    EXPECT_LT(there.depth_m(), 0);
    EXPECT_GT(distance_to_building(world, spot, 1), -0.01f);
    EXPECT_NEAR(there.height_m, std::clamp(there.height_m, stand.base_m, stand.floor_m), 0.5f);
  });
}

TEST(Placement, WhateverItAllowsOnAnyLandIsClearDryAndFounded) {
  std::map<Refusal, int> answers;
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    Random random{scramble(seed)};
    const auto anywhere = [&] { return (random.in_unit_square() - 0.5f) * 1000.0f; };
    WorldFile file = bare_file(
        {road_through({anywhere(), {0, 0}, anywhere()}), road_through({{0, 0}, anywhere()})},
        [&](Vec2 at) { return 35 * noise(seed, at / 140.0f); });
    file.water.level_m = -12;
    for (int i = 0; i < 150; ++i) file.built.edit().houses.push_back({.at = anywhere()});
    const World world = build_world(file);
    for (int i = 0; i < 250 && !HasFailure(); ++i) {
      SCOPED_TRACE(std::format("seed {}, plot {}", seed, i));
      const std::span samples = world.roads().samples();
      const Vec2 centre = i % 2 == 0 ? anywhere() : samples[random.below(samples.size())].position;
      const Rectangle plot{centre + (random.in_unit_square() - 0.5f) * 60.0f,
                           direction_of(random.spread(pi)), 1.0f + random.in_unit_square() * 9.0f};
      const Refusal refusal = why_not(world, plot);
      ++answers[refusal];
      if (refusal == Refusal::None) expect_clear_dry_and_founded(world, plot);
    }
  }
  EXPECT_EQ(answers.size(), 6);
  EXPECT_GT(answers[Refusal::None], 300);
}

TEST(Woods, ALaterPatchCoversAnEarlierOne) {
  WorldFile file = bare_file({road_through({{0, 0}, {0, 50}})});
  const auto square_of = [](float half_m) {
    return Rings{{{-half_m, -half_m}, {half_m, -half_m}, {half_m, half_m}, {-half_m, half_m}}};
  };
  file.woods.patches = {{square_of(200), 1}, {square_of(100), 0}};
  file.woods.keep_elsewhere = 0.25f;
  const World world = build_world(file);
  EXPECT_EQ(world.ground.woods_share({50, 0}), 0);
  EXPECT_EQ(world.ground.woods_share({150, 0}), 1);
  EXPECT_EQ(world.ground.woods_share({400, 0}), 0.25f);
}

TEST(Coast, IsAnIslandWhoseRoadsAllJoinUp) {
  const Survey survey = survey_world(coast());
  EXPECT_EQ(survey.connected_share, 1);
  EXPECT_EQ(survey.dead_ends, 0);
  EXPECT_LT(survey.steepest_grade, 0.17f);
  EXPECT_GT(survey.deck_m, 400);
  EXPECT_GT(survey.tunnel_m, 100);
  for (const float x : {-1100.0f, 1100.0f}) EXPECT_LT(coast().ground.at({x, 100}).depth_m(), -5);
  for (const float z : {-1200.0f, 1300.0f, 9000.0f})
    EXPECT_GT(coast().ground.at({0, z}).depth_m(), 5);
  expect_footing_matches(coast());
}

TEST(Coast, TheAutopilotClimbsThePass) {
  WorldFile file = coast().file;
  file.traffic.cars = 20;
  const auto pass = std::ranges::find(file.roads, "pass", &RoadSpec::name);
  file.spawn = {static_cast<uint32_t>(pass - file.roads.begin()), 40};
  const World world = build_world(file);
  Simulation simulation(world, coupe());
  Autopilot autopilot(world);
  float highest_m = 0;
  for (int i = 0; i < 200 * static_cast<int>(steps_per_second); ++i) {
    simulation.step(autopilot.drive(simulation));
    highest_m = std::max(highest_m, position_of(simulation).y);
  }
  EXPECT_GT(highest_m, 115);
  EXPECT_EQ(simulation.state().tally.impacts, 0);
  EXPECT_EQ(simulation.state().tally.resets, 0);
}

}  // namespace
}  // namespace lowbeam
