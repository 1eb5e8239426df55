#include "world/road_heights.hpp"

#include "core/noise.hpp"
#include "game/drive.hpp"
#include "lands.hpp"
#include "world/city/built_spec.hpp"
#include "world/height_limits.hpp"
#include "world/survey.hpp"

namespace lowbeam {
namespace {

constexpr Passage bridge{Structure::Bridge, 1};
constexpr Passage tunnel{Structure::Tunnel, -1};

RoadSample middle_of(const World& world, uint32_t road) {
  return world.roads().at({road, world.roads().roads()[road].length_m / 2});
}

RoadSpec across(float half_m, Passage passage) {
  return road_through({{-300, 0}, {-half_m, 0}, {half_m, 0}, {300, 0}}, {{}, passage, {}, {}});
}

RoadSpec down_the_middle() { return road_through({{0, -300}, {0, 300}}); }

float valley(Vec2 at) { return 40 * ease(10, 90, std::abs(at.x)); }

// From the start of a road nearly to its end, with no knock.
void expect_drivable(WorldFile file, uint32_t road) {
  file.spawn = {road, 10};
  const World world = build_world(file);
  Simulation simulation(world, coupe());
  Autopilot autopilot(world);
  const Vec2 goal = world.roads().at({road, world.roads().roads()[road].length_m - 60}).position;
  const auto has_arrived = [&] { return distance(on_map(position_of(simulation)), goal) < 5; };
  for (uint32_t i = 0; i < 120 * steps_per_second && !has_arrived(); ++i) {
    simulation.step(autopilot.drive(simulation));
  }
  EXPECT_TRUE(has_arrived());
  EXPECT_EQ(simulation.state().tally.impacts, 0);
  EXPECT_EQ(simulation.state().tally.resets, 0);
}

TEST(HeightLimits, LoosenOnlyARingThatCannotHold) {
  // 1 is to be 7 m above 0, and 3 above 2, but ramps join each pair: of 3 to 5 m, and of 9.
  HeightLimits limits({{1, 0, -7, -7}, {0, 1, 3, 5}, {3, 2, -7, -7}, {2, 3, 9, 12}}, 4);
  std::vector<float> heights_m(4);
  limits.reconcile(heights_m);
  limits.raise(heights_m);
  EXPECT_NEAR(heights_m[1] - heights_m[0], 5, 0.1f);
  EXPECT_NEAR(heights_m[3] - heights_m[2], 7, 0.01f);
}

TEST(RoadHeights, GradesAreBoundedAndJunctionsFlatOnRoughLand) {
  std::vector<RoadSpec> roads;
  for (int i = -3; i <= 3; ++i) {
    std::array<std::vector<Vec2>, 2> lines;
    for (int k = -3; k <= 3; ++k) {
      lines[0].emplace_back(i * 90, k * 90);
      lines[1].emplace_back(k * 90, i * 90);
    }
    for (const std::vector<Vec2>& line : lines) roads.push_back(road_through(line));
  }
  const auto rough = [](Vec2 at) { return 30 * noise(1, at / 230.0f) + 4 * noise(2, at / 25.0f); };
  const World world = build_world(bare_file(roads, rough));
  EXPECT_LT(survey_world(world).steepest_grade, max_ramp_grade + 0.02f);
  for (const Junction& junction : world.roads().junctions()) {
    const RoadSample& plane = world.roads().samples()[junction.samples[0]];
    for (const Arm& arm : junction.arms) {
      const RoadSample mouth = world.roads().at({arm.road, arm.stop_at_m()});
      EXPECT_NEAR(mouth.height_m, plane.surface_height(mouth.position), 0.05f);
    }
  }
  float cut_m = 0;
  float fill_m = 0;
  for (const RoadSample& sample : world.roads().samples()) {
    cut_m += std::max(rough(sample.position) - sample.height_m, 0.0f);
    fill_m += std::max(sample.height_m - rough(sample.position), 0.0f);
  }
  EXPECT_NEAR(cut_m / fill_m, 1, 0.2f);
  expect_footing_matches(world);
}

TEST(RoadHeights, ABridgeDoesNotFollowTheValleyFloorOrJoinTheRoadBelow) {
  const WorldFile file = bare_file({across(100, bridge), down_the_middle()}, valley);
  const World world = build_world(file);
  EXPECT_NEAR(middle_of(world, 0).height_m, 40, 0.5f);
  EXPECT_NEAR(middle_of(world, 1).height_m, 0, 0.1f);
  EXPECT_TRUE(world.roads().junctions().empty());
  expect_drivable(file, 0);

  const World alone =
      build_world(bare_file({road_through({{-99, 0}, {99, 0}}, {bridge, {}})}, valley));
  EXPECT_NEAR(middle_of(alone, 0).height_m, 40, 0.5f);
}

TEST(RoadHeights, OnTheFlatABridgeClimbsAndATunnelOrALowRoadDips) {
  for (const auto& [passage, level] : {std::pair{bridge, Level::Deck},
                                       {tunnel, Level::Tunnel},
                                       {{Structure::Open, -1}, Level::Ground}}) {
    const WorldFile file = bare_file({across(20, passage), down_the_middle()});
    const World world = build_world(file);
    EXPECT_EQ(middle_of(world, 0).level, level);
    EXPECT_NEAR(middle_of(world, 0).height_m, 6.8f * passage.layer, 0.3f);
    EXPECT_NEAR(middle_of(world, 1).height_m, 0, 0.1f);
    const Survey survey = survey_world(world);
    EXPECT_GE(survey.least_headroom_m.value_or(0), headroom_m);
    EXPECT_LT(survey.steepest_grade, 0.09f);
    expect_footing_matches(world);
    expect_drivable(file, 0);
    expect_drivable(file, 1);
  }
}

TEST(RoadHeights, RoadsThatForkAndCrossAgainAtAShallowAngleKeepTheirHeadroom) {
  const World world = build_world(
      bare_file({road_through({{0, -110}, {0, -30}, {0, 30}, {0, 300}}, {{}, tunnel, {}, {}}),
                 road_through({{0, -110}, {14, -60}, {0, 0}, {-14, 60}, {-30, 300}})}));
  EXPECT_GT(world.roads().at({1, 113}).height_m, world.roads().at({0, 110}).height_m + 6);
}

TEST(RoadHeights, TunnelsStackByLayerUnderTheirCover) {
  const RoadSpec deepest = road_through({{-300, -300}, {-90, -90}, {90, 90}, {300, 300}},
                                        {{}, {Structure::Tunnel, -2}, {}, {}});
  const WorldFile file = bare_file({down_the_middle(), across(60, tunnel), deepest},
                                   [](Vec2 at) { return at.y / 20; });
  const World world = build_world(file);
  EXPECT_LT(middle_of(world, 2).height_m, middle_of(world, 1).height_m - 6.4f);
  EXPECT_LT(middle_of(world, 1).height_m, middle_of(world, 0).height_m - 6.4f);
  for (const RoadSample& sample : world.roads().samples()) {
    if (sample.level != Level::Tunnel) continue;
    EXPECT_GT(world.ground.height(sample.position), sample.height_m + headroom_m + 1);
  }
  expect_drivable(file, 2);
}

TEST(RoadHeights, WaterAndDeepValleysAreBridgedAndRidgesBoredUnasked) {
  WorldFile file = bare_file({across(100, {})}, [](Vec2 at) { return valley(at) / 10; });
  EXPECT_EQ(middle_of(build_world(file), 0).level, Level::Ground);
  file.water.level_m = 2;
  const RoadSample over_water = middle_of(build_world(file), 0);
  EXPECT_EQ(over_water.level, Level::Deck);
  EXPECT_GT(over_water.height_m, 2 + deck_depth_m);

  EXPECT_EQ(middle_of(build_world(bare_file(file.roads, valley)), 0).level, Level::Deck);
  const WorldFile ridge = bare_file(file.roads, [](Vec2 at) { return -1.5f * valley(at); });
  EXPECT_EQ(middle_of(build_world(ridge), 0).level, Level::Tunnel);
  expect_drivable(ridge, 0);
}

TEST(RoadHeights, CloseRoadsKeepTheirOwnHeightsAndTheStepBetweenStopsACar) {
  const World world = build_world(
      bare_file({road_through({{-6, -300}, {-6, 300}}), road_through({{6, -300}, {6, 300}})},
                [](Vec2 at) { return 0.6f * std::clamp(at.x, -20.0f, 20.0f); }));
  const float low_m = middle_of(world, 0).height_m;
  EXPECT_GT(middle_of(world, 1).height_m, low_m + 7);
  expect_footing_matches(world);
  for (const float speed_m_s : {8.0f, 20.0f}) {
    Simulation simulation(world, coupe());
    put_car(simulation, {-7, 0}, pi / 2, speed_m_s);
    run_for(simulation, 2);
    EXPECT_LT(position_of(simulation).x, 1) << speed_m_s;
    EXPECT_GE(simulation.state().tally.impacts, 1);
  }
}

TEST(RoadHeights, RoadsThatTouchAreAtOneHeight) {
  const World world = build_world(
      bare_file({road_through({{-3, -300}, {-3, 300}}), road_through({{3, -300}, {3, 300}})},
                [](Vec2 at) { return 0.5f * at.x + at.y / 20; }));
  EXPECT_NEAR(middle_of(world, 0).height_m, middle_of(world, 1).height_m, 0.05f);
  expect_footing_matches(world);
}

TEST(RoadHeights, ATownsMeasuredLandSettlesToItsStreets) {
  WorldFile file = bare_file({across(100, {})}, valley);
  file.built.edit().buildings = {{.outline = {{{200, 30}, {210, 30}, {210, 40}}}}};
  const World world = build_world(file);
  EXPECT_EQ(middle_of(world, 0).level, Level::Ground);
  EXPECT_NEAR(world.ground.height({0, 25}), middle_of(world, 0).height_m, 4);
  EXPECT_NEAR(world.ground.height({0, 200}), 0, 0.01f);
}

TEST(RoadHeights, ACityMayStandOnHillsWithWoodsAndCountryRoads) {
  const World world = world_from(R"({"version": 1,
      "land": {"hills": [{"wavelength_m": 400, "height_m": 20}]}, "woods": {},
      "city": {"districts": [{"name": "a", "style": "old town",
                              "outline": [[[-300, -90], [0, -90], [0, 90], [-300, 90]]]}]},
      "roads": [{"class": "street", "points": [[-300, 0], [0, 0]]},
                {"points": [[0, 0], [300, 40]]}]})");
  const Survey survey = survey_world(world);
  EXPECT_GT(survey.buildings, 10);
  EXPECT_GT(survey.trees, 500);
  EXPECT_GT(survey.steepest_grade, 0.02f);
  expect_footing_matches(world);
}

}  // namespace
}  // namespace lowbeam
