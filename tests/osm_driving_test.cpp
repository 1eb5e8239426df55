#include <filesystem>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "game/car.hpp"
#include "osm_maps.hpp"
#include "sim/autopilot.hpp"
#include "sim/traffic/audit.hpp"
#include "world/signals.hpp"
#include "world/survey.hpp"

namespace lowbeam {
namespace {

// Returns the autopilot, which knows where it has been.
Autopilot expect_clean_drive(const World& world, int seconds, float least_kmh) {
  Simulation simulation(world, built_in_car().spec);
  Autopilot autopilot(world);
  TrafficAudit audit;
  for (int step = 0; step < seconds * static_cast<int>(steps_per_second); ++step) {
    simulation.step(autopilot.drive(simulation));
    audit.watch(simulation.traffic().fleet());
  }
  const Tally& tally = simulation.state().tally;
  EXPECT_EQ(tally.impacts, 0);
  EXPECT_EQ(tally.resets, 0);
  EXPECT_EQ(simulation.state().traffic.cars_hit, 0);
  EXPECT_EQ(audit.collisions(), 0);
  EXPECT_GT(tally.distance_m() / seconds * kmh_per_m_s, least_kmh);
  return autopilot;
}

// A divided road that crosses a street at signals, a small roundabout, a fork of 10 degrees, a link
// of 3 m, a hairpin drawn as a point, a tunnel, an alley and a road that joins nothing.
MapText awkward_town() {
  MapText map;
  map.node({0, 4}, "highway=traffic_signals");
  map.way({{-200, 4}, {0, 4}, {150, 4}, {260, 4}}, "highway=primary oneway=yes lanes=2");
  map.way({{260, -4}, {150, -4}, {0, -4}, {-200, -4}}, "highway=primary oneway=yes lanes=2");
  map.way({{0, 144}, {0, 60}, {0, 57}, {0, 4}, {0, -4}, {0, -120}}, "highway=tertiary");
  map.way(ring({0, 150}, 6, 1), "highway=tertiary junction=roundabout");
  map.way({{6, 150}, {150, 150}, {150, 60}, {150, 4}}, "highway=residential");
  map.way({{0, 60}, {150, 60}}, "highway=service");
  map.way({{0, 57}, {-120, 57}, {-120, 150}, {-6, 150}}, "highway=residential");
  map.way({{0, -120}, {140, -105}, {20, -85}, {150, -60}, {150, -4}}, "highway=residential");
  map.way({{0, -120}, {220, -135}, {220, -70}}, "highway=residential oneway=yes");
  map.way({{220, -70}, {220, 70}}, "highway=residential oneway=yes tunnel=yes");
  map.way({{220, 70}, {220, 150}, {150, 150}}, "highway=residential oneway=yes");
  map.way({{-200, -150}, {-100, -150}}, "highway=residential");
  map.way(box({8, 66}, {140, 142}), "building=yes");
  return map;
}

TEST(OsmDriving, TheAutopilotToursAnAwkwardTownFlatOrOnAHill) {
  const MapText map = awkward_town();
  for (const float slope : {0.0f, 0.08f}) {
    SCOPED_TRACE(slope);
    const World world = map.world(map.heights([=](Vec2 at) { return 50 - slope * at.y; }));
    ASSERT_GT(world.file.traffic.cars, 5);
    EXPECT_GT(expect_clean_drive(world, 420, 20).route().share_of_roads_driven(), 0.65f);
  }
}

TEST(OsmDriving, BothHalvesOfADividedCrossroadsChangeTogether) {
  const World world = awkward_town().world();
  const RoadGraph& roads = world.roads();
  ASSERT_EQ(std::ranges::count(roads.junctions(), true, &Junction::signals), 2);
  for (int time_s = 0; time_s < 60; ++time_s) {
    Int2 greens{0};  // along x and along z
    for (const Junction& junction : roads.junctions()) {
      for (size_t i = 0; i < junction.arms.size() && junction.signals; ++i) {
        if (signal_of(roads, junction, i).aspect_at(time_s) != Aspect::Green) continue;
        ++greens[std::abs(junction.arms[i].heading.x) > 0.7f ? 0 : 1];
      }
    }
    EXPECT_TRUE(greens == Int2(4, 0) || greens == Int2(0, 4) || greens == Int2(0, 0)) << time_s;
  }
}

TEST(OsmDriving, ItTurnsRoundBetweenWalls) {
  MapText map;
  map.way({{-70, 0}, {70, 0}}, "highway=residential sidewalk=no");
  for (const float side : {1.0f, -1.0f}) {
    map.way(box({-80, 3.6f * side}, {80, 15 * side}), "building=yes");
    map.way(box({73 * side, -3.5f}, {80 * side, 3.5f}), "building=yes");
  }
  WorldFile file = map.imported().file;
  file.traffic.cars = 0;
  expect_clean_drive(build_world(file), 150, 11);
}

TEST(OsmDriving, ItFindsItsWayBackFromAOneWayThatLeadsNowhere) {
  MapText map;
  map.way(box({0, 0}, {150, 150}), "highway=residential");
  map.way({{0, 0}, {-90, 0}}, "highway=residential oneway=yes");
  WorldFile file = map.imported().file;
  const auto stub =
      std::ranges::find_if(file.roads, [](const RoadSpec& it) { return it.profile.is_one_way(); });
  ASSERT_NE(stub, file.roads.end());
  file.spawn = {static_cast<uint32_t>(stub - file.roads.begin()), 40};
  EXPECT_GT(expect_clean_drive(build_world(file), 120, 20).route().share_of_roads_driven(), 0.9f);
}

struct Town {
  std::string_view name;
  float road_km;
  int buildings;
  bool drives_on_left;
};

TEST(OsmDriving, RealTownsKeepTheirRoadsAndBuildingsAndDrive) {
  const auto folder = std::filesystem::path(LOWBEAM_SOURCE_DIR) / "../shared/data/osm";
  if (!exists(folder)) GTEST_SKIP() << "no maps in " << folder;
  for (const Town& town : {Town{"aberdeen", 15.2f, 132, true},
                           {"krems", 116.9f, 1195, false},
                           {"monaco", 60.7f, 966, false},
                           {"seattle-university", 7.5f, 229, false},
                           {"taipei", 5.3f, 61, false}}) {
    SCOPED_TRACE(town.name);
    std::stringstream bytes;
    bytes << std::ifstream(folder / std::format("{}.osm", town.name)).rdbuf();
    const World world =
        build_world(parse_world_file(write_world_file(import_osm(bytes.str(), {}).file)));
    EXPECT_NEAR(world.roads().total_length_m() / 1000, town.road_km, 0.05 * town.road_km);
    EXPECT_NEAR(survey_world(world).buildings, town.buildings, 0.05 * town.buildings);
    EXPECT_EQ(world.file.traffic.drives_on_left, town.drives_on_left);
    expect_clean_drive(world, 240, 15);
  }
}

}  // namespace
}  // namespace lowbeam
