#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/error.hpp"
#include "import/osm/customs.hpp"
#include "import/osm/outlines.hpp"
#include "import/osm/tags.hpp"
#include "osm_maps.hpp"
#include "world/footing.hpp"
#include "world/obstructions.hpp"
#include "world/reach.hpp"

namespace lowbeam {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::string world_text(std::string_view bytes) {
  return write_world_file(import_osm(bytes, {.name = "Test"}).file);
}

std::string refusal_of(std::string_view bytes) {
  try {
    world_text(bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

constexpr std::string_view plain_street = R"(<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
 <node id="1" lat="48.2" lon="11.6"/>
 <node id="2" lat="48.201" lon="11.6"/>
 <node id="3" lat="48.201" lon="11.602"/>
 <way id="7"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>
</osm>
)";

TEST(OsmFile, EveryExporterGivesTheSameWorld) {
  constexpr std::string_view josm =
      "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\r\n"
      R"(
<osm version='0.6' upload='never' generator='JOSM'>
  <bounds minlat='48.2' minlon='11.6' maxlat='48.2001' maxlon='11.6001' origin='CGImap' />
  <way id='9' action='delete' visible='true'>
    <nd ref='-1' /><nd ref='-3' /><tag k='highway' v='primary' />
  </way>
  <way id='-7' action='modify' visible='true'>
    <nd ref='-1' /><nd ref='2' /><nd ref='-3' /><tag k='highway' v='residential' />
  </way>
  <node id='-3' action='modify' visible='true' lat='48.20100000000' lon='11.60200000001' />
  <node id='2' visible='true' version='4' lat='48.201' lon='11.6' />
  <node id='-1' lat='48.2' lon='11.6' />
  <node id='5' visible='true' action='delete' lat='48.2005' lon='11.601'><tag k='natural' v='tree' /></node>
</osm>)";
  constexpr std::string_view overpass = R"(<osm version="0.6" generator="Overpass API">
<note>The data included in this document is from a server.</note><meta osm_base="2020-01-01T00:00:00Z"/>
<way id="7"><nd ref="1"/><nd ref="2"/><nd ref="3"/></way>
<way id="7"><bounds minlat="48.2" minlon="11.6" maxlat="48.201" maxlon="11.602"/>
  <center lat="48.2" lon="11.6"/>
  <nd ref="1" lat="48.2" lon="11.6"/><nd ref="2" lat="48.201" lon="11.6"/>
  <nd ref="3" lat="48.201" lon="11.602"/><tag k="highway" v="residential"/></way>
<relation id="1"><member type="way" ref="7" role=""><nd lat="48.2" lon="11.6"/></member></relation>
</osm>)";
  const std::string expected = world_text(plain_street);
  EXPECT_EQ(world_text("\n " + std::string(plain_street)), expected);
  EXPECT_EQ(world_text(josm), expected);
  EXPECT_EQ(world_text(overpass), expected);
  EXPECT_EQ(world_text(plain_street_pbf()), expected);
  const WorldFile file = parse_world_file(expected);
  EXPECT_NEAR(RoadGraph(file.roads).total_length_m(), 111.2f + 148.7f, 4);
  EXPECT_NEAR(file.sky.latitude_deg, 48.2f, 0.01f);
  EXPECT_THAT(file.credit, HasSubstr("OpenStreetMap contributors"));
}

TEST(OsmFile, OneThatIsCutOffAnywhereIsRefused) {
  const std::string pbf = plain_street_pbf();
  for (const std::string_view whole : {plain_street, std::string_view(pbf)}) {
    for (size_t size = 0; size + 1 < whole.size(); size += 3) {
      EXPECT_NE(refusal_of(whole.substr(0, size)), "accepted") << size;
    }
  }
  EXPECT_THAT(refusal_of(plain_street.substr(0, 150)), HasSubstr("line 5"));
}

TEST(OsmFile, RefusalsNameTheirCause) {
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
  EXPECT_THAT(refusal_of({"\xff\xfe<\0o\0s\0m\0", 10}), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal_of("<html><body>429</body></html>"), HasSubstr("not OpenStreetMap"));
  EXPECT_THAT(refusal_of(R"({"version": 0.6, "elements": []})"), HasSubstr("JSON"));
  EXPECT_THAT(refusal_of(R"(<osmChange version="0.6"/>)"), HasSubstr("changes"));
  EXPECT_THAT(refusal_of(R"(<osm version="0.6"><remark> runtime error: timed out </remark></osm>)"),
              HasSubstr("timed out"));
  MapText map;
  map.way({{0, 0}, {100, 0}}, "highway=footway");
  EXPECT_THAT(refusal_of(map.xml()), HasSubstr("no road for cars"));
  map.way({{0, 0}, {50'000, 0}}, "highway=primary");
  EXPECT_THAT(refusal_of(map.xml()), HasSubstr("limit of 32 km"));
}

TEST(OsmFile, WhatIsSkippedIsReportedAndAFerryDoesNotStretchTheWorld) {
  MapText map;
  map.way({{0, 0}, {100, 0}, {200, 0}, {300, 0}, {400, 0}}, "highway=residential");
  map.way({{400, 0}, {90'000, 0}}, "route=ferry");
  map.way(box({0, 20}, {30, 50}), "highway=service area=yes");
  std::string xml = map.xml();
  xml.replace(xml.find(R"(<node id="3")"), 12, R"(<node id="99")");
  const OsmImport town = import_osm(xml, {});
  EXPECT_LT(town.file.size_m.x, 1000);
  EXPECT_NEAR(RoadGraph(town.file.roads).total_length_m(), 200, 1);
  EXPECT_THAT(town.skipped, Contains(HasSubstr("nodes are not in the file: 1 (way 1)")));
  EXPECT_THAT(town.skipped, Contains(HasSubstr("ferries")));
  EXPECT_THAT(town.skipped, Contains(HasSubstr("areas")));
}

TEST(OsmFile, ARoadOverTheDateLineKeepsItsLength) {
  MapText map({-16.8, 180});
  map.way({{-200, 0}, {200, 0}}, "highway=primary");
  EXPECT_NEAR(map.world().roads().total_length_m(), 400, 1);
}

TEST(OsmTags, GiveClassLanesFlowAndSpeed) {
  const auto kind = [](std::vector<std::pair<std::string, std::string>> pairs) {
    return osm::road_kind_of({std::move(pairs)}).value_or(osm::RoadKind{});
  };
  const RoadProfile motorway = kind({{"highway", "motorway"}, {"maxspeed", "70 mph"}}).profile;
  EXPECT_EQ(motorway.kind, RoadClass::Expressway);
  EXPECT_TRUE(motorway.is_one_way());
  EXPECT_NEAR(motorway.speed_limit_m_s, 31.3f, 0.2f);
  const RoadProfile uneven =
      kind({{"highway", "primary"}, {"lanes", "5"}, {"lanes:backward", "3"}}).profile;
  EXPECT_EQ(uneven.lanes_forward, 2);
  EXPECT_EQ(uneven.lanes_back, 3);
  EXPECT_EQ(kind({{"highway", "primary"}, {"lanes", "1e99"}, {"oneway", "yes"}}).profile.lanes(1),
            1);
  EXPECT_TRUE(kind({{"highway", "service"}}).profile.is_narrow());
  EXPECT_TRUE(kind({{"highway", "road"}, {"junction", "roundabout"}}).profile.is_one_way());
  EXPECT_EQ(kind({{"highway", "road"}, {"tunnel", "building_passage"}}).passage, Passage{});
  EXPECT_EQ(kind({{"highway", "road"}, {"bridge", "viaduct"}, {"layer", "+2"}}).passage,
            (Passage{Structure::Bridge, 2}));
}

TEST(OsmTags, HeightsAreReadAsMappersWriteThem) {
  for (const std::string_view text : {"12.2", "12.2 m", "12,2", "40 ft", "40'", "39'12\""}) {
    EXPECT_NEAR(osm::read_metres(text).value_or(0), 12.2f, 0.02f) << text;
  }
  for (const std::string_view text : {"", "tall", "-3", "nan"})
    EXPECT_FALSE(osm::read_metres(text));
}

TEST(OsmRoads, AOneWayOfMinusOneRunsAgainstItsNodes) {
  MapText map;
  map.way(box({0, 0}, {200, 200}), "highway=residential");
  map.way({{0, 0}, {200, 200}}, "highway=residential oneway=-1");
  const WorldFile file = map.imported().file;
  const auto road =
      std::ranges::find_if(file.roads, [](const RoadSpec& it) { return it.profile.is_one_way(); });
  ASSERT_NE(road, file.roads.end());
  EXPECT_GT(road->points.front().x, road->points.back().x + 150);
}

TEST(OsmRoads, TheSideComesFromRoundaboutsOrElseFromThePlace) {
  constexpr LatLon leeds{53.8, -1.55};
  for (const int way : {1, -1, 0}) {
    MapText map(leeds);
    map.way({{0, 20}, {0, 200}}, "highway=primary");
    if (way != 0) map.way(ring({0, 0}, 20, way), "highway=primary junction=roundabout");
    const World world = map.world();
    EXPECT_EQ(world.file.traffic.drives_on_left, way != 1);
    EXPECT_EQ(std::ranges::count_if(world.roads().roads(), &Road::is_roundabout), way * way);
  }
  for (const LatLon left : {LatLon{35.7, 139.7}, {-33.9, 151.2}, {19.1, 72.9}, {51.13, 1.31}}) {
    EXPECT_TRUE(osm::drives_on_left_at(left)) << left.latitude;
  }
  for (const LatLon right : {LatLon{25, 121.5}, {50.95, 1.86}, {35.2, 129.1}, {49.92, 1.08}}) {
    EXPECT_FALSE(osm::drives_on_left_at(right)) << right.latitude;
  }
}

TEST(OsmRoads, CloseCarriagewaysArePartedAndJoinedWhereTheyLeaveTheMap) {
  MapText map;
  map.way({{0, 2}, {500, 2}}, "highway=primary oneway=yes lanes=2");
  map.way({{420, -2}, {0, -2}}, "highway=primary oneway=yes lanes=2");
  const World world = map.world();
  const RoadGraph& roads = world.roads();
  EXPECT_GT(roads.asphalt_distance({0, 0, 0}, 5), 0.5f);
  const Reach reach(roads, find_obstructed_links(roads));
  for (const float z : {-5.0f, 5.0f}) {
    const RoadSample& sample = roads.samples()[roads.nearest_sample({0, z})];
    EXPECT_TRUE(roads.roads()[sample.road].profile.is_one_way());
    EXPECT_TRUE(reach.is_on_circuit({sample.link, 1}));
  }
}

TEST(OsmRoads, ABridgeClearsTheValleyAndTheRoadThatItCrosses) {
  for (const float depth_m : {0.0f, 25.0f}) {
    MapText map;
    map.way({{-300, 0}, {-70, 0}}, "highway=primary");
    map.way({{-70, 0}, {70, 0}}, "highway=primary bridge=yes");
    map.way({{70, 0}, {300, 0}}, "highway=primary");
    map.way({{0, -300}, {0, 300}}, "highway=residential");
    const World world = map.world(
        map.heights([=](Vec2 at) { return 100 - depth_m * ease(60, 10, std::abs(at.x)); }));
    EXPECT_TRUE(world.roads().junctions().empty());
    const float below_m = footing_height(world.ground, {0, 0, 0});
    const float above_m = footing_height(world.ground, {0, 200, 0});
    EXPECT_GT(above_m - below_m, std::max(headroom_m + 1, depth_m * 0.7f));
    for (const RoadSample& sample : world.roads().samples())
      ASSERT_LT(std::abs(sample.grade), 0.12f);
  }
}

TEST(OsmRoads, AnOpenRoadBelowLayerZeroStaysJoinedAndOpen) {
  MapText map;
  map.way({{-300, 0}, {-60, 0}}, "highway=primary");
  map.way({{-60, 0}, {60, 0}}, "highway=primary layer=-1");
  map.way({{60, 0}, {300, 0}}, "highway=primary");
  map.way({{0, -300}, {0, 300}}, "highway=residential");
  const World world = map.world();
  ASSERT_EQ(world.roads().roads().size(), 2);
  EXPECT_NEAR(world.roads().total_length_m(), 1200, 2);
  for (const RoadSample& sample : world.roads().samples()) {
    ASSERT_NEAR(footing_height(world.ground, at_height(sample.position, sample.height_m)),
                sample.height_m, 0.1f);
  }
  EXPECT_GT(footing_height(world.ground, {0, 50, 0}) - footing_height(world.ground, {0, -50, 0}),
            headroom_m);
}

TEST(OsmAreas, CourtyardsStayOpenInAnyOrderAndWinding) {
  for (const int variant : {0, 1, 2, 3}) {
    MapText map;
    map.way({{-200, -100}, {200, -100}, {200, 100}}, "highway=residential");
    std::vector<Vec2> yard = box({-10, -10}, {10, 10});
    if (variant % 2 == 1) std::ranges::reverse(yard);
    // In the older style, the tags are on the outer ways.
    const std::string_view tags = "building=apartments building:levels=4";
    const std::string_view on_ways = variant < 2 ? "" : tags;
    std::vector<std::pair<int, std::string_view>> members{
        {map.way({{-30, -30}, {30, -30}, {30, 30}}, on_ways), "outer"},
        {map.way(yard, ""), "inner"},
        {map.way({{-30, -30}, {-30, 30}, {30, 30}}, on_ways), "outer"}};
    std::ranges::rotate(members, members.begin() + variant % 3);
    map.multipolygon(members, variant < 2 ? tags : "");
    const WorldFile file = map.imported().file;
    ASSERT_EQ(file.built->buildings.size(), 1) << variant;
    const BuildingSpec& building = file.built->buildings[0];
    EXPECT_EQ(building.storeys, 4);
    ASSERT_EQ(building.outline.size(), 2);
    EXPECT_NEAR(
        std::abs(osm::area_m2(building.outline[0])) - std::abs(osm::area_m2(building.outline[1])),
        3200, 5);
  }
}

TEST(OsmAreas, TheSeaIsRightOfACoastlineThatStopsShortAndIslandsAreDry) {
  MapText map;
  map.way({{-400, -200}, {400, -200}, {400, -100}}, "highway=residential");
  map.way({{-400, 190}, {-390, 200}}, "highway=residential");
  map.way({{50, 0}, {450, 0}}, "natural=coastline");
  map.way({{-450, 0}, {0, 0}}, "natural=coastline");
  map.way(ring({-395, 195}, 80, 1), "natural=coastline");
  map.way(box({-100, -150}, {-40, -90}), "natural=water");
  map.way(box({100, -150}, {200, -50}), "landuse=forest");
  const World world = map.world();
  const auto is_wet = [&](Vec2 point) { return world.ground.at(point).depth_m() > 0.2f; };
  for (const Vec2 point : {Vec2{25, 60}, {600, 300}, {-70, -120}}) EXPECT_TRUE(is_wet(point));
  for (const Vec2 point : {Vec2{25, -60}, {600, -300}, {-420, 170}}) EXPECT_FALSE(is_wet(point));
  EXPECT_GT(world.ground.woods_share({150, -100}), 0.9f);
  EXPECT_LT(world.ground.woods_share({-250, -100}), 0.1f);
}

}  // namespace
}  // namespace lowbeam
