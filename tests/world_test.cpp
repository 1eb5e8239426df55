#include <set>

#include <gtest/gtest.h>

#include "world/survey.hpp"
#include "world/woods.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

std::vector<Scattered> trees_between(const World& world, Int2 low, Int2 high) {
  std::vector<Scattered> trees;
  for_each_cell(low, high, [&](Int2 tile) {
    std::ranges::copy(scatter_trees(world, tile), std::back_inserter(trees));
  });
  return trees;
}

TEST(Roads, AreSampledEvenlyThroughTheirControlPoints) {
  const RoadGraph& roads = forest().roads();
  for (uint32_t i = 0; i < roads.samples().size(); ++i) {
    const uint32_t next = roads.step(i, 1);
    if (next == no_sample) continue;
    ASSERT_NEAR(distance(roads.samples()[i].position, roads.samples()[next].position), 2.4f, 0.02f);
  }
  for (const RoadSpec& road : forest().file.roads) {
    for (const Vec2 point : road.points) EXPECT_LT(roads.distance_to_road(point, 5), 0.05f);
  }
}

TEST(Roads, MeetOnlyAtSharedPointsAndKnowHowFarThoseAre) {
  const RoadGraph& roads = forest().roads();
  ASSERT_EQ(roads.junctions().size(), 5);
  for (const RoadSample& sample : roads.samples()) {
    float nearest_m = far_from_junctions_m;
    for (const Junction& junction : roads.junctions()) {
      nearest_m = std::min(nearest_m, distance(junction.position, sample.position));
    }
    ASSERT_NEAR(sample.junction_m, nearest_m, 1e-3f);
  }
  const std::array<RoadSpec, 2> crossing{
      {{.points = {{-50, 0}, {50, 0}}}, {.points = {{0, -50}, {0, 50}}}}};
  EXPECT_TRUE(RoadGraph(crossing).junctions().empty());
}

// Open and closed roads of every class that wander over a few shared points.
std::vector<RoadSpec> tangle(Random& random) {
  std::vector<Vec2> knots(12);
  for (Vec2& knot : knots) knot = (random.in_unit_square() - 0.5f) * 600.0f;
  std::vector<RoadSpec> roads(2 + random.below(5));
  for (RoadSpec& road : roads) {
    std::vector<Vec2> unused = knots;
    road.points.resize(2 + random.below(4));
    for (Vec2& point : road.points) {
      point = unused[random.below(unused.size())];
      std::erase(unused, point);
    }
    road.closed = road.points.size() > 2 && random.chance(0.3f);
    road.profile = default_profiles[random.below(default_profiles.size())];
  }
  return roads;
}

void expect_links_tile_the_roads_and_match_the_arms(const RoadGraph& roads) {
  std::vector<float> covered_m(roads.roads().size());
  size_t ends_at_junctions = 0;
  for (uint32_t i = 0; i < roads.links().size(); ++i) {
    const Link& link = roads.links()[i];
    covered_m[link.road] += link.to.at_m - link.from.at_m;
    ASSERT_TRUE(std::ranges::is_sorted(
        std::array{link.from.at_m, link.from.mouth_m, link.to.mouth_m, link.to.at_m}));
    for (const auto& [end, direction] : {std::pair{link.from, 1}, {link.to, -1}}) {
      if (end.junction == no_junction) continue;
      ++ends_at_junctions;
      const Junction& junction = roads.junctions()[end.junction];
      ASSERT_EQ(junction.arms.at(end.arm).link, i);
      ASSERT_EQ(junction.arms.at(end.arm).direction, direction);
      ASSERT_LT(distance(roads.at({link.road, end.at_m}).position, junction.position), 1.3f);
    }
  }
  for (const Junction& junction : roads.junctions()) ends_at_junctions -= junction.arms.size();
  ASSERT_EQ(ends_at_junctions, 0);
  for (size_t i = 0; i < covered_m.size(); ++i) {
    ASSERT_NEAR(covered_m[i], roads.roads()[i].length_m, 0.01f);
  }
}

TEST(Roads, InAnyTangleMeetAtEachSharedPointAndAreFoundFromAnywhere) {
  for (uint32_t seed = 1; seed <= 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random{scramble(seed)};
    const std::vector<RoadSpec> specs = tangle(random);
    const RoadGraph roads(specs, seed % 2 == 0);
    std::map<std::pair<float, float>, int> uses;
    for (const RoadSpec& road : specs) {
      for (const Vec2 point : road.points) ++uses[{point.x, point.y}];
    }
    ASSERT_EQ(roads.junctions().size(),
              std::ranges::count_if(uses, [](const auto& use) { return use.second > 1; }));
    expect_links_tile_the_roads_and_match_the_arms(roads);
    for (int i = 0; i < 5; ++i) {
      const Vec2 point = (random.in_unit_square() - 0.5f) * 2000.0f;
      const auto away = [&](const RoadSample& it) { return length_squared(it.position - point); };
      ASSERT_EQ(away(roads.samples()[roads.nearest_sample(point)]),
                away(std::ranges::min(roads.samples(), {}, away)));
    }
  }
}

TEST(Roads, ClimbAndBankIntoTheirBends) {
  const auto samples = forest().roads().samples();
  const auto [lowest, highest] = std::ranges::minmax(samples, {}, &RoadSample::height_m);
  EXPECT_GT(highest.height_m - lowest.height_m, 10);
  const RoadSample sharpest = std::ranges::max(samples, {}, [](const RoadSample& sample) {
    return sample.junction_m > 60 ? std::abs(sample.curvature) : 0;
  });
  const Vec2 inward = sharpest.left() * std::copysign(3.0f, sharpest.curvature);
  EXPECT_GT(forest().ground.height(sharpest.position - inward) -
                forest().ground.height(sharpest.position + inward),
            0.2f);
}

TEST(Ground, HasNoStepAnywhereAndNoKinkOnTheAsphalt) {
  const Ground& ground = forest().ground;
  for (const RoadSample& sample : forest().roads().samples()) {
    for (int left_m = -30; left_m <= 30; left_m += 2) {
      const Vec2 spot = sample.position + sample.left() * static_cast<float>(left_m);
      const GroundPoint here = ground.at(spot);
      ASSERT_LT(std::abs(ground.height(spot + sample.left()) - here.height_m), 0.75f);
      if (here.asphalt_edge_m > -1) continue;
      const float kink_m = ground.height(spot + sample.forward) +
                           ground.height(spot - sample.forward) - 2 * here.height_m;
      ASSERT_LT(std::abs(kink_m), 0.015f) << spot.x << " " << spot.y;
    }
  }
}

TEST(Ground, IsAsphaltThenGravelThenGrassWithADiscAtEachJunction) {
  const World world = strip();
  const auto surface_at = [&](float x) { return world.ground.surface(world.ground.at({x, 7})); };
  EXPECT_EQ(surface_at(4.2f), Surface::Asphalt);
  EXPECT_EQ(surface_at(4.4f), Surface::Gravel);
  EXPECT_EQ(surface_at(-6.2f), Surface::Gravel);
  EXPECT_EQ(surface_at(-6.4f), Surface::Grass);
  for (const Junction& junction : forest().roads().junctions()) {
    for (int i = 0; i < 24; ++i) {
      EXPECT_LT(forest()
                    .ground.at(junction.position + direction_of(ratio(i, 12) * pi) * 9.1f)
                    .asphalt_edge_m,
                0);
    }
  }
}

TEST(Woods, KeepTheirDistanceFromRoadsAndEachOtherAcrossTiles) {
  const std::vector<Scattered> trees = trees_between(forest(), Int2{-5}, Int2{4});
  std::set<uint32_t> kinds;
  for (size_t i = 0; i < trees.size(); ++i) {
    kinds.insert(trees[i].kind);
    const Vec2 spot = on_map(trees[i].position);
    ASSERT_GE(forest().roads().distance_to_road(spot, 20), 8.8f);
    ASSERT_EQ(trees[i].position.y, forest().ground.height(spot));
    for (size_t k = 0; k < i; ++k) ASSERT_GE(distance(spot, on_map(trees[k].position)), 4.4f);
  }
  EXPECT_EQ(kinds.size(), 5);
  EXPECT_NEAR(survey_world(forest()).trees, 3500, 175);
}

TEST(Woods, ThinWithDistanceFromTheRoad) {
  WorldFile file = strip().file;
  file.woods = {};
  std::array<float, 3> counts{};
  for (const Scattered& tree : trees_between(build_world(file), {-3, -50}, {2, 50})) {
    const float x = std::abs(tree.position.x);
    if (x > 10 && x < 30) ++counts[0];
    if (x > 50 && x < 70) ++counts[1];
    if (x > 120 && x < 140) ++counts[2];
  }
  EXPECT_NEAR(counts[1] / counts[0], 0.62f, 0.04f);
  EXPECT_NEAR(counts[2] / counts[0], 0.38f, 0.04f);
}

TEST(Woods, GoOnPastTheMapAndChangeWithTheSeed) {
  const std::vector<Scattered> far_off = scatter_trees(forest(), {60, -45});
  ASSERT_GT(far_off.size(), 5);
  EXPECT_NE(scatter_trees(open_world(forest_text(), "", {.seed = 2}), {60, -45})[0].position,
            far_off[0].position);
}

TEST(Posts, StandEvery16MetresOnBothSides) {
  const World world = strip();
  ASSERT_EQ(world.posts.size(), 1000);
  EXPECT_NEAR(distance(world.posts[10].position, world.posts[12].position), 16, 0.01f);
  for (const Pose& post : forest().posts) {
    EXPECT_GT(forest().ground.at(on_map(post.position)).asphalt_edge_m, 1);
  }
}

TEST(Sites, StandOnLevelGroundWithSomeWindowsDark) {
  for (const Plot& plot : forest().ground.plots()) {
    if (plot.level_radius_m == 0) continue;  // a shortcut follows the land
    for (const Rectangle& paving : plot.concrete) {
      EXPECT_NEAR(forest().ground.height(paving.centre + paving.forward * -paving.half_m.y),
                  forest().ground.height(plot.centre), 0.02f);
    }
  }
  std::array<int, 2> rooms{};
  for (const Part& part : forest().sites[1].parts) {
    if (part.material.finish == Finish::Room) ++rooms[part.material.glow > 0 ? 1 : 0];
  }
  EXPECT_GT(std::min(rooms[0], rooms[1]), (rooms[0] + rooms[1]) / 4);
}

}  // namespace
}  // namespace lowbeam
