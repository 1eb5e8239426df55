#include <map>
#include <set>

#include <gmock/gmock.h>

#include "city_checks.hpp"
#include "core/error.hpp"
#include "world/footing.hpp"
#include "world/ways.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

TEST(Metro, IsAsLargeAndVariedAsPromised) {
  const std::span<const Building> buildings = metro().city.buildings();
  EXPECT_GE(buildings.size(), 15'000);
  Vec2 low{0};
  Vec2 high{0};
  std::map<DistrictStyle, int> by_style;
  std::set<Landmark> landmarks;
  for (const Building& building : buildings) {
    low = glm::min(low, building.footprint.centre);
    high = glm::max(high, building.footprint.centre);
    ++by_style[building.style];
    landmarks.insert(building.landmark);
  }
  EXPECT_GE(std::min(high.x - low.x, high.y - low.y), 3800);
  EXPECT_EQ(by_style.size(), district_style_names.size());
  EXPECT_EQ(landmarks.size(), landmark_names.size() + 1);

  const Survey survey = survey_world(metro());
  EXPECT_GT(survey.tunnel_m, 500);
  EXPECT_GT(survey.deck_m, 10'000);
  EXPECT_TRUE(survey.least_headroom_m);
  EXPECT_GE(std::ranges::count(metro().roads().junctions(), true, &Junction::merge), 8);
}

TEST(Metro, RoadsAreSound) { expect_sound_roads(metro()); }
TEST(Metro, NoBuildingStandsOnARoadOrInWater) { expect_buildings_clear(metro()); }

TEST(Metro, BuildingsWallTheNeonStreetsWithoutOverlapping) {
  const RoadGraph& roads = metro().roads();
  int spots = 0;
  int walled = 0;
  for (size_t i = 0; i < roads.links().size(); ++i) {
    const Link& link = roads.links()[i];
    const RoadSample sample = roads.at(
        {link.road, mix(link.from.mouth_m, link.to.mouth_m, 0.1f + 0.8f * ratio(i % 7, 6))});
    const RoadProfile& profile = roads.roads()[link.road].profile;
    const Vec2 spot =
        sample.position + sample.left() * (profile.half_width_m() + profile.pavement_m + 2);
    const std::optional<uint8_t> district = metro().ground.zones().district_at(spot);
    if (!district || metro().file.city.districts[*district].style != DistrictStyle::Neon) continue;
    ++spots;
    walled += metro().city.distance_to_building(spot, 1) < 0 ? 1 : 0;
  }
  EXPECT_GT(ratio(walled, spots), 0.85f);

  for_each_cell(metro().city.first_tile(), metro().city.last_tile(), [](Int2 tile) {
    for (const Building& a : metro().city.buildings_in(tile)) {
      for (const Building& b : metro().city.buildings_in(tile)) {
        EXPECT_TRUE(&a == &b || a.footprint.edge_distance(b.footprint.centre) > 0)
            << place_of(b.footprint.centre);
      }
    }
  });
}

TEST(Metro, EveryLaneHasAsphaltUnderItAtItsOwnHeight) {
  const RoadGraph& roads = metro().roads();
  for (uint32_t index = 0; index < 2 * roads.links().size(); ++index) {
    const Way way = Way::from_index(index);
    const Link& link = roads.links()[way.link];
    const int steps = static_cast<int>((link.to.mouth_m - link.from.mouth_m) / 9) + 1;
    for (int i = 0; i <= steps && profile_of(roads, way).lanes(way.direction) > 0; ++i) {
      const RoadPlace place{link.road, mix(link.from.mouth_m, link.to.mouth_m, ratio(i, steps))};
      const Vec3 centre = roads.lane_centre(place, way.direction, 0);
      const Footing footing = footing_at(metro().ground, centre);
      ASSERT_NEAR(footing.height_m, centre.y, 0.03f) << place_of(on_map(centre));
      ASSERT_EQ(footing.surface, Surface::Asphalt) << place_of(on_map(centre));
    }
  }
}

TEST(Metro, RampsServeTrafficOnTheLeftToo) {
  WorldFile file = metro_file();
  file.traffic.drives_on_left = true;
  file.city.districts.resize(1);
  const World world = build_world(file);
  const RoadGraph& roads = world.roads();
  EXPECT_EQ(survey_world(world).connected_share, 1);
  for (const Junction& junction : roads.junctions()) {
    for (const Arm& arm : junction.arms) {
      if (!junction.merge || roads.roads()[arm.road].profile.kind != RoadClass::Ramp) continue;
      const RoadSample mouth = roads.at({arm.road, arm.stop_at_m()});
      const auto beside = std::ranges::max(junction.arms, {}, [&](const Arm& other) {
        return other.road == arm.road || roads.roads()[other.road].profile.is_one_way()
                   ? -1
                   : dot(other.heading, arm.heading);
      });
      const Vec2 centreline = roads.at({beside.road, beside.stop_at_m()}).position;
      EXPECT_GT(dot(mouth.position - centreline, mouth.left()), 10);
    }
  }
}

const World& flyover() {
  static const World world = world_from(R"({"version": 1, "size_m": [900, 900], "roads": [
    {"class": "street", "points": [[-100, 0], [0, 0], [100, 0]]},
    {"class": "avenue", "points": [[0, -100], [0, 0], [0, 100]]},
    {"class": "expressway", "points": [[50, -400, 9], [50, 400, 9]]},
    {"class": "street", "points": [[-50, -400], [-50, -200, -12], [-50, 200, -12], [-50, 400]]}]})");
  return world;
}

TEST(Footing, FindsTheLevelThatAPointIsOn) {
  const auto height = [](Vec3 point) { return footing_at(flyover().ground, point).height_m; };
  EXPECT_FLOAT_EQ(height({52, 9.3f, 0}), 9);
  EXPECT_FLOAT_EQ(height({52, 50, 0}), 9);
  EXPECT_FLOAT_EQ(height({52, 1.5f, 0}), 0);
  EXPECT_FLOAT_EQ(height({65, 9.3f, 0}), 0);
  EXPECT_FLOAT_EQ(height({-50, 0.3f, 0}), 0);
  EXPECT_FLOAT_EQ(height({-50, -10.5f, 0}), -12);
  EXPECT_NEAR(height({-50, 0.3f, 350}), -3, 0.01f);  // a cutting has no land over it
  EXPECT_FLOAT_EQ(height({-25, 0.3f, 5.5f}), kerb_height_m);
}

TEST(Junction, ArmsStopShortOfTheRoadTheyCross) {
  ASSERT_EQ(flyover().roads().junctions().size(), 1);
  const Junction& junction = flyover().roads().junctions()[0];
  ASSERT_EQ(junction.arms.size(), 4);
  EXPECT_TRUE(junction.signals);
  for (const Arm& arm : junction.arms) {
    EXPECT_GT(arm.stop_m, flyover().roads().roads()[1 - arm.road].profile.half_width_m());
    EXPECT_GT(arm.line_m, arm.stop_m);
  }
  EXPECT_LT(junction.edge_distance({7.9f, 4.4f}), 0);  // the corner is rounded off
  EXPECT_GT(junction.edge_distance({10, 6.5f}), 0);
}

TEST(CityFile, NamesThePlaceAndCauseOfAMistake) {
  const std::string street = R"({"class": "street", "points": [[0, 0], [0, 90]]})";
  const std::string town =
      R"("city": {"districts": [{"name": "A", "style": "neon", "outline": []}]})";
  const std::vector<std::array<std::string, 3>> cases{
      {R"({"class": "lane", "points": []})", town, "roads[0].class: expected one of country"},
      {R"({"class": "ramp", "lanes": [0, 1], "points": []})", town, "roads[0].lanes[0]"},
      {R"({"class": "ramp", "points": [[0, 0, 99], [0, 90]]})", town, "from -60 to 60"},
      {R"({"lanes": [2, 2], "points": []})", town, "takes its widths from road_style"},
      {street, R"("city": {"water": [[[0, 0], [9, 9]]]})", "city.water[0]: expected a list of 3"},
      {street, R"("traffic": {"cars": 50001})", "traffic.cars"}};
  for (const auto& [road, more, cause] : cases) {
    const std::string json = std::format(R"({{"version": 1, "roads": [{}], {}}})", road, more);
    EXPECT_THAT([&] { world_from(json); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  }
}

TEST(Region, KnowsHolesAndCarriesOnPastTheBorder) {
  const Region sea(
      {{{0, -100}, {100, -100}, {100, 100}, {0, 100}}, {{30, -20}, {70, -20}, {50, 20}}},
      {200, 200});
  EXPECT_FLOAT_EQ(sea.edge_distance({-3, 50}), 3);
  EXPECT_FLOAT_EQ(sea.edge_distance({4, 50}), -4);
  EXPECT_FLOAT_EQ(sea.edge_distance({50, -15}), 5);
  EXPECT_FLOAT_EQ(sea.edge_distance({5000, 99}), -far_from_edge_m);
  EXPECT_FLOAT_EQ(sea.edge_distance({-2, 5000}), 2);
}

}  // namespace
}  // namespace lowbeam
