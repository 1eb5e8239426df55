#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "built_worlds.hpp"
#include "core/error.hpp"
#include "core/json_reader.hpp"
#include "import/osm_import.hpp"
#include "mesh/city/built_mesh.hpp"
#include "mesh/city/roof_plan.hpp"
#include "world/city/yards.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;

Quads all_quads(const World& world, int level) {
  Quads quads;
  const Int2 last = cell_of(world.file.size_m / 2.0f, Square{.level = level}.side_m()) + 1;
  for_each_cell(-last, last, [&](Int2 cell) {
    const Quads more = mesh_built(world, {cell, level}).quads;
    quads.insert(quads.end(), more.begin(), more.end());
  });
  return quads;
}

// As seen from above.
float roof_area_m2(const Quads& quads) {
  float area_m2 = 0;
  for (const Quad& quad : quads) {
    if (quad.fabric() < Fabric::Pantiles || quad.fabric() > Fabric::Decking) continue;
    std::array<Vec2, 4> corners{};
    for (size_t i = 0; i < 4; ++i) corners[i] = on_map(quad.corner(i));
    area_m2 += area_of(corners);
  }
  return area_m2;
}

int count_solids_on_roads(const World& world) {
  const RoadGraph& roads = world.roads();
  const Int2 last = cell_of(world.file.size_m / 2.0f, tile_m) + 1;
  int count = 0;
  for_each_cell(-last, last, [&](Int2 tile) {
    for (const Mass& solid : built_solids_in(world, tile)) {
      roads.for_each_near(solid.footprint.centre, 30, [&](uint32_t i, float) {
        const RoadSample& sample = roads.samples()[i];
        if (solid.bottom_m > sample.height_m + 4 || solid.top_m < sample.height_m) return;
        for (const float across : {-1.0f, -0.5f, 0.0f, 0.5f, 1.0f}) {
          const Vec2 aside = sample.left() * (across * roads.profile_at(i).half_width_m());
          count += solid.footprint.edge_distance(sample.position + aside) < 0 ? 1 : 0;
        }
      });
    }
  });
  return count;
}

Ring ragged_ring(Random& random, Vec2 centre, float radius_m) {
  Ring ring(3 + random.below(14));
  for (size_t i = 0; i < ring.size(); ++i) {
    ring[i] =
        centre + direction_of(2 * pi * ratio(i, ring.size())) * random.between(0.4f, 1) * radius_m;
  }
  return ring;
}

std::string refusal_of_text(std::string_view built) {
  try {
    strip("", std::format(R"(, "built": {})", built));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(BuiltFile, ReadsBackWhatItWrote) {
  const BuiltSpec built{Vernacular::Northern,
                        {{{box_ring({0.1f, 1}, {30, 1.0f / 3 + 20}), box_ring({5, 5}, {9, 9})},
                          12.5f,
                          3,
                          BuildingKind::Shop,
                          RoofShape::Hipped,
                          0x00a0ff},
                         {{box_ring({-9, -9}, {-1, -1})}}},
                        {{HouseKind::Villa, {40, -3.25f}, -90}},
                        {{FenceKind::Hedge, {{0, 0}, {1e-5f, 7}}}},
                        {{LampKind::Street, {3, 4}}},
                        {{VillageKind::Farms, {-50, 60}, 220}},
                        {{1, 2}, {3, 4}}};
  EXPECT_EQ(read_built(JsonValue::parse(write_built(built)), Vec2{200}), built);
  EXPECT_EQ(read_built(JsonValue::parse(write_built({})), Vec2{200}), BuiltSpec{});
}

TEST(BuiltFile, NamesThePlaceAndTheCauseOfAFault) {
  EXPECT_THAT(refusal_of_text(R"({"buildings": [{"outline": [[0,0, 9,0, 9,9, 0]]}]})"),
              HasSubstr("built.buildings[0].outline[0]: expected an x and a z"));
  EXPECT_THAT(refusal_of_text(R"({"buildings": [{"outline": [[0,0, 1500,0, 9,9]]}]})"),
              HasSubstr("wider than the limit"));
  EXPECT_THAT(refusal_of_text(R"({"lamps": [{"at": [0, 9000]}]})"), HasSubstr("off the map"));
  EXPECT_THAT(refusal_of_text(R"({"fences": [{"points": [0,0, 1,"2"]}]})"),
              HasSubstr("points[3]: expected a number"));
  EXPECT_THAT(refusal_of_text(R"({"houses": [{"kind": "castle", "at": [30, 0]}]})"),
              HasSubstr("one of cottage"));
  BuiltSpec heap;
  heap.buildings.resize(1001, {{box_ring({20, 20}, {30, 30})}});
  EXPECT_THAT(refusal_of_text(write_built(heap)), HasSubstr("heaped up"));
}

TEST(Roofs, CoverTheOuterRingsLessTheInnerInAnyOrderOrWinding) {
  const Rings rings{box_ring({20, 0}, {80, 40}), box_ring({30, 10}, {45, 30}),
                    box_ring({55, 10}, {70, 20}), box_ring({34, 14}, {40, 24}),
                    box_ring({80, 0}, {90, 10})};
  constexpr float expected_m2 = 60 * 40 - 15 * 20 - 15 * 10 + 6 * 10 + 10 * 10;
  Random random{1};
  for (int trial = 0; trial < 12; ++trial) {
    Rings given = rings;
    for (Ring& ring : given) {
      if (random.chance(0.5f)) std::ranges::reverse(ring);
      if (random.chance(0.5f)) ring.push_back(ring[0]);
    }
    for (Ring& ring : given) std::swap(ring, given[random.below(given.size())]);
    const BuildingSpec spec{given, 0, 4, BuildingKind::Flats, RoofShape::Flat};
    const World world = build_world(hillside(0, {.buildings = {spec}}));
    EXPECT_NEAR(area_of(edifices_of(world).at(0).outline), expected_m2, 0.1f);
    EXPECT_NEAR(roof_area_m2(all_quads(world, 4)), expected_m2, 0.5f);
  }
}

TEST(Roofs, PitchRoundACourtyardAndOverWings) {
  const Rings court = tidied({box_ring({0, 0}, {40, 30}), box_ring({8, 8}, {32, 22})}, 0.1f);
  const Rings wings = tidied({{{0, 0}, {20, 0}, {20, 6}, {8, 6}, {8, 18}, {0, 18}}}, 0.1f);
  for (const Rings& plan : {court, wings}) {
    const RoofPlan roof = plan_roof(plan, 20, true).value_or(RoofPlan{});
    EXPECT_TRUE(roof.top.empty());
    float area_m2 = 0;
    float highest_m = 0;
    for (const Slope& slope : roof.slopes) {
      const auto& [a, b, c, d] = slope.corners;
      area_m2 += area_of(std::array{on_map(a), on_map(b), on_map(c), on_map(d)});
      highest_m = std::max(highest_m, c.y);
    }
    EXPECT_NEAR(area_m2, area_of(plan), 0.5f);
    EXPECT_NEAR(highest_m, 4, 0.01f);
    EXPECT_EQ(std::ranges::count(roof.slopes, true, &Slope::is_gable), plan == wings ? 2 : 0);
  }
}

TEST(Outlines, LoseExactlyWhatARectangleCovers) {
  Random random{2};
  for (int trial = 0; trial < 300; ++trial) {
    const Rings before =
        tidied({ragged_ring(random, Vec2{0}, 20), box_ring(Vec2{-1}, Vec2{1})}, 0.01f);
    const Rectangle hole{(random.in_unit_square() - 0.5f) * 30.0f, direction_of(random.spread(pi)),
                         random.in_unit_square() * Vec2{5, 25} + 1.0f};
    Rings after = before;
    subtract(after, hole);
    for (int probe = 0; probe < 40; ++probe) {
      const Vec2 point = (random.in_unit_square() - 0.5f) * 44.0f;
      ASSERT_EQ(contains(after, point), contains(before, point) && hole.edge_distance(point) > 0)
          << trial;
    }
  }
}

TEST(Houses, SitAtTheHighestGroundOnAPlinthThatReachesTheLowest) {
  const World world = build_world(hillside(0.2f, {.houses = {{HouseKind::Cottage, {100, 0}}}}));
  const Edifice house = edifices_of(world).at(0);
  const float half_m = house.frame.half_m.x;
  EXPECT_NEAR(house.floor_m, 100 + 0.2f * (100 + half_m), 0.03f);
  EXPECT_NEAR(house.base_m, 100 + 0.2f * (100 - half_m), 0.03f);
  float lowest_m = INFINITY;
  for (const Quad& quad : all_quads(world, 0)) {
    if (quad.fabric() == Fabric::Walling) lowest_m = std::min(lowest_m, quad.corner(0).y);
  }
  EXPECT_LT(lowest_m, house.base_m);
}

TEST(Houses, KeepOutOfWaterAndOffSteepGroundButAMapsBuildingsStay) {
  const BuiltSpec built{
      .buildings = {{{box_ring({95, 50}, {110, 65})}}, {{box_ring({-110, 50}, {-95, 65})}}},
      .houses = {{.at = {100, 0}}, {.at = {-100, 0}}}};
  const World steep = build_world(hillside(0.7f, built));
  EXPECT_TRUE(steep.built->houses().empty());
  EXPECT_EQ(edifices_of(steep).size(), 2);
  EXPECT_EQ(refusal_of(steep, HouseSpec{.at = {100, -80}}), Refusal::Slope);

  WorldFile file = hillside(0.1f, built);
  file.water.level_m = 95;
  const World flooded = build_world(file);
  const std::vector<Edifice> left = edifices_of(flooded);
  ASSERT_EQ(left.size(), 2);
  for (const Edifice& edifice : left) EXPECT_GT(edifice.base_m, 95);
  EXPECT_EQ(refusal_of(flooded, HouseSpec{.at = {-100, 100}}), Refusal::Water);
  EXPECT_EQ(refusal_of(flooded, HouseSpec{.at = {6, 100}}), Refusal::Road);
  EXPECT_EQ(refusal_of(flooded, HouseSpec{.at = {92, 57}}), Refusal::Overlap);
  EXPECT_EQ(refusal_of(flooded, HouseSpec{.at = {100, -80}}), Refusal::None);
  EXPECT_EQ(refusal_of(flooded, LampSpec{.at = {1, 0}}), Refusal::Road);
  EXPECT_EQ(refusal_of(flooded, LampSpec{.at = {5, 0}}), Refusal::None);
}

TEST(Buildings, AreSpannedPartedOrTrimmedWhereARoadMeetsThem) {
  const BuiltSpec built{.buildings = {{{box_ring({-20, 0}, {20, 15})}, 0, 6},
                                      {{box_ring({-20, 40}, {20, 55})}, 0, 1},
                                      {{box_ring({2, 80}, {25, 95})}, 0, 6}},
                        .fences = {{FenceKind::Wall, {{-30, 120}, {30, 120}}}}};
  const World world = build_world(hillside(0, built));
  const std::vector<Edifice> edifices = edifices_of(world);
  ASSERT_EQ(edifices.size(), 3);
  EXPECT_NEAR(area_of(edifices[0].outline), 600, 0.1f);
  EXPECT_EQ(edifices[0].on_ground().size(), 2);
  EXPECT_EQ(edifices[1].outline.size(), 2);
  EXPECT_GT(area_of(edifices[2].outline), 250);
  EXPECT_EQ(count_solids_on_roads(world), 0);

  Simulation simulation(world, coupe());
  put_car(simulation, {-2, -20}, 0, 40);
  run_for(simulation, 4.5f);
  EXPECT_GT(position_of(simulation).z, 125);
  EXPECT_EQ(simulation.state().tally.impacts, 0);
}

TEST(Buildings, StopACarAtTheirWallsAndLeaveTheirRecessesOpen) {
  const Ring horseshoe{{30, 0}, {40, 0}, {40, 30}, {60, 30}, {60, 0}, {70, 0}, {70, 45}, {30, 45}};
  const World world =
      build_world(hillside(0, {.buildings = {{{horseshoe}, 0, 3}},
                               .fences = {{FenceKind::Wall, {{80, 10}, {120, 10}}}}}));
  for (const Vec2 wall : {Vec2{35, 0}, {50, 30}, {100, 10}}) {
    Simulation simulation(world, coupe());
    put_car(simulation, {wall.x, -15}, 0, 25);
    float furthest_m = -INFINITY;
    for (int i = 0; i < 400; ++i) {
      simulation.step({});
      furthest_m = std::max(furthest_m, position_of(simulation).z);
    }
    EXPECT_NEAR(furthest_m, wall.y - 2, 0.8f) << wall.x;
  }
}

TEST(Buildings, OfAnyShapeKeepOffABendingRoadAndMeshToFiniteQuads) {
  Random random{3};
  BuiltSpec built;
  for (int i = 0; i < 150; ++i) {
    const Vec2 centre = (random.in_unit_square() - 0.5f) * Vec2{160, 400};
    Ring ring = ragged_ring(random, centre, random.between(1, 30));
    if (i % 10 == 0) std::swap(ring[0], ring[2]);  // it crosses itself
    built.buildings.push_back({{ring},
                               0,
                               static_cast<uint8_t>(random.below(8)),
                               static_cast<BuildingKind>(i % building_kind_names.size())});
  }
  WorldFile file = hillside(0.05f, built);
  file.roads[0].points = {{0, -280}, {40, -120}, {-30, -60}, {0, 0},
                          {50, 40},  {-40, 130}, {0, 280}};
  file.roads.push_back(
      {.points = {{-200, 30}, {0, 0}, {200, -70}}, .profile = file.roads[0].profile});
  const World world = build_world(file);
  EXPECT_EQ(count_solids_on_roads(world), 0);
  EXPECT_GT(edifices_of(world).size(), 125);
  for (const int level : {0, 2, 4}) {
    for (const Quad& quad : all_quads(world, level)) {
      for (size_t i = 0; i < 4; ++i) {
        ASSERT_LT(length(quad.corner(i)) + length(quad.uvs[i]) / 10, 1000) << level;
      }
    }
  }
}

TEST(Buildings, OfRealTownsAreKeptAndBlockNoRoad) {
  const std::filesystem::path folder = LOWBEAM_SOURCE_DIR "/../shared/data/osm";
  if (!exists(folder)) GTEST_SKIP() << "no maps at " << folder;
  for (const auto& [name, count] : {std::pair{"monaco.osm", 966}, {"aberdeen.osm", 132}}) {
    std::stringstream text;
    text << std::ifstream(folder / name).rdbuf();
    const World world = build_world(import_osm(text.str(), {}).file);
    EXPECT_GT(edifices_of(world).size(), count * 95 / 100) << name;
    EXPECT_EQ(count_solids_on_roads(world), 0) << name;
  }
}

TEST(Villages, LoseOnlyTheHouseThatIsCleared) {
  BuiltSpec built{.villages = {{VillageKind::Village, {0, 0}, 200}}};
  const World before = build_world(hillside(0.05f, built));
  const std::span houses = before.built->houses();
  ASSERT_GT(houses.size(), 20);
  built.cleared = {houses[3].walls.centre};
  const World after = build_world(hillside(0.05f, built));
  ASSERT_EQ(after.built->houses().size(), houses.size() - 1);
  for (size_t i = 0; i + 1 < houses.size(); ++i) {
    EXPECT_EQ(after.built->houses()[i].walls.centre, houses[i < 3 ? i : i + 1].walls.centre);
  }
}

TEST(Villages, FillTheCoastWithEveryKindOfHouseOnDryLand) {
  const World& world = coast();
  std::array<int, house_kind_names.size()> counts{};
  for (const House& house : world.built->houses()) {
    ++counts[static_cast<size_t>(house.kind)];
    for (const Vec2 corner : ring_of(house.walls)) EXPECT_LT(world.ground.at(corner).depth_m(), 0);
  }
  EXPECT_THAT(counts, testing::Each(testing::Gt(0)));
  EXPECT_GT(world.built->houses().size(), 400);
  EXPECT_EQ(std::ranges::count_if(world.built->houses(),
                                  [](const House& house) { return house.listed.has_value(); }),
            world.file.built->houses.size());
  EXPECT_EQ(count_solids_on_roads(world), 0);
}

TEST(Districts, AndTheirFurnitureFollowAHill) {
  WorldFile file = hillside(0.05f, {});
  file.roads[0].points = {{-250, -200}, {250, 200}};
  file.city.districts = {{"A", DistrictStyle::OldTown, {box_ring(Vec2{-280}, Vec2{280})}}};
  const World world = build_world(file);
  ASSERT_GT(world.city.buildings().size(), 50);
  for (const Building& building : world.city.buildings()) {
    const Rectangle& lot = building.footprint;
    EXPECT_NEAR(building.base_m, world.ground.height(point_on(lot, {0, lot.half_m.y})), 0.8f);
    for (const Vec2 corner : ring_of(lot)) {
      EXPECT_LE(building.base_m - building.plinth_m, world.ground.height(corner) + 0.01f);
    }
  }
  const Furnished furnished = furnish(world, {{1, 1}});
  ASSERT_FALSE(furnished.things.empty());
  for (const Furnishing& thing : furnished.things) {
    EXPECT_NEAR(thing.pose.position.y, world.ground.height(on_map(thing.pose.position)), 0.15f);
  }
}

}  // namespace
}  // namespace lowbeam
