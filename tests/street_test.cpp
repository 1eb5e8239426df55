#include <gtest/gtest.h>

#include "mesh/city/street_mesh.hpp"
#include "street_worlds.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

Quads ground_of(const World& world, int level) {
  StreetMesh mesh;
  const float side_m = Square{.level = level}.side_m();
  for_each_cell(cell_of(Vec2{-760}, side_m), cell_of(Vec2{760}, side_m), [&](Int2 cell) {
    add_roads(mesh, world, {cell, level});
    add_land(mesh, world, {cell, level});
  });
  std::erase_if(mesh.quads, [](const Quad& quad) { return quad.fabric() > Fabric::Water; });
  return mesh.quads;
}

// Those whose bounds come within reach of a spot.
Quads near(const Quads& quads, Vec2 spot, float reach_m) {
  Quads found;
  std::ranges::copy_if(quads, std::back_inserter(found), [&](const Quad& quad) {
    const auto [left, right] = std::ranges::minmax(quad.corners, {}, &Vec4::x);
    const auto [back, front] = std::ranges::minmax(quad.corners, {}, &Vec4::z);
    return spot.x > left.x - reach_m && spot.x < right.x + reach_m && spot.y > back.z - reach_m &&
           spot.y < front.z + reach_m;
  });
  return found;
}

struct Hit {
  float height_m = -INFINITY;
  Fabric fabric = Fabric::Wire;

  bool is_asphalt() const { return fabric <= Fabric::Tarmac; }
};

// The highest triangle under a point, of those that face up.
Hit look_down(const Quads& quads, Vec3 from) {
  const auto area = [](Vec2 a, Vec2 b) { return dot(b, left_of(a)); };
  Hit top;
  for (const Quad& quad : quads) {
    for (const size_t second : {1, 2}) {
      const Vec3 a = quad.corner(0);
      const Vec3 to_b = quad.corner(second) - a;
      const Vec3 to_c = quad.corner(second + 1) - a;
      const float whole = area(on_map(to_b), on_map(to_c));
      const Vec2 offset = on_map(from - a);
      const Vec2 shares = Vec2{area(offset, on_map(to_c)), area(on_map(to_b), offset)} / whole;
      if (whole <= 0 || shares.x < 0 || shares.y < 0 || shares.x + shares.y > 1) continue;
      const float height_m = a.y + to_b.y * shares.x + to_c.y * shares.y;
      if (height_m < from.y && height_m > top.height_m) top = {height_m, quad.fabric()};
    }
  }
  return top;
}

TEST(Streets, AreDrawnWhereTheWheelsFindThem) {
  constexpr uint32_t run = 24;
  const World& world = crossroads();
  const RoadGraph& roads = world.roads();
  const Quads all = ground_of(world, 0);
  Quads quads;
  Random random{1};
  for (uint32_t i = 0; i < roads.samples().size(); ++i) {
    const RoadSample& sample = roads.samples()[i];
    const Road& road = roads.roads()[sample.road];
    if ((i - road.first_sample) % run == 0) quads = near(all, sample.position, run * 2.6f + 10);
    if (sample.along_m < 1 || sample.along_m > road.length_m - 1) continue;
    const float left_m = random.spread(0.6f) * road.profile.half_width_m();
    const Vec3 point =
        at_height(sample.position + sample.left() * left_m + 0.03f, sample.height_m + 0.5f);
    const Hit hit = look_down(quads, point);
    ASSERT_TRUE(hit.is_asphalt()) << point.x << ", " << point.z;
    ASSERT_NEAR(hit.height_m, footing_height(world.ground, point), 0.06f)
        << point.x << ", " << point.z;
  }
}

TEST(Streets, JunctionsHaveTheirKerbsAtAnyAngle) {
  const World& world = crossroads();
  const Quads all = ground_of(world, 0);
  Random random{2};
  int on_pavements = 0;
  for (const Vec2 centre : {Vec2{0, 0}, {0, 120}, {0, -120}}) {
    const Quads quads = near(all, centre, 28);
    for (int i = 0; i < 600; ++i) {
      const Vec2 spot = centre + on_map(random.in_cube(28));
      const float past_kerb_m = world.ground.at(spot).asphalt_edge_m;
      if (std::abs(past_kerb_m) < 0.4f) continue;
      const Hit hit = look_down(quads, at_height(spot, 1));
      ASSERT_EQ(hit.is_asphalt(), past_kerb_m < 0) << spot.x << ", " << spot.y;
      ASSERT_GT(hit.height_m, -0.03f) << "a hole at " << spot.x << ", " << spot.y;
      if (past_kerb_m < 0 || past_kerb_m > 2.5f) continue;
      ASSERT_NEAR(hit.height_m, kerb_height_m, 0.001f) << spot.x << ", " << spot.y;
      ++on_pavements;
    }
  }
  EXPECT_GT(on_pavements, 150);
}

TEST(Streets, FarSquaresHoldTheMainRoadsAndRiverInFewerQuads) {
  const World& world = crossroads();
  const Quads quads = ground_of(world, 3);
  EXPECT_LT(quads.size(), ground_of(world, 0).size() / 2);
  for (const Vec3 point : {Vec3{2, 1, 0.3f}, {3, 1, 350}, {450, 10, 303}}) {
    EXPECT_TRUE(look_down(quads, point).is_asphalt()) << point.x << ", " << point.z;
  }
  EXPECT_EQ(look_down(quads, {303, 1, 77}).fabric, Fabric::Water);
  EXPECT_EQ(look_down(quads, {297, 1, 77}).fabric, Fabric::Yard);
  EXPECT_EQ(look_down(quads, {-500, 1, 77}).fabric, Fabric::Lawn);
}

TEST(Furniture, NoneStandsInALaneOfTheMetro) {
  const World& world = metro();
  const RoadGraph& roads = world.roads();
  std::array<int, furniture_kinds> counts{};
  for_each_cell(world.city.first_tile(), world.city.last_tile(), [&](Int2 tile) {
    const Furnished furnished = furnish(world, {tile});
    for (const Furnishing& thing : furnished.things) ++counts[static_cast<size_t>(thing.kind)];
    for (const auto& [pose, half_m] : solids_of(furnished)) {
      roads.for_each_near(
          on_map(pose.position), length(half_m) + roads.widest_m(), [&](uint32_t i, float) {
            const RoadSample& sample = roads.samples()[i];
            const RoadProfile& profile = roads.profile_at(i);
            for (const float side : {1.0f, -1.0f}) {
              const Vec3 car =
                  at_height(sample.position + sample.left() * (side * profile.lane_offset_m(0)),
                            sample.height_m + 1);
              EXPECT_GT(length(glm::max(glm::abs(pose.to_local(car)) - half_m, 0.0f)), 0.95f)
                  << pose.position.x << ", " << pose.position.y << ", " << pose.position.z
                  << " of height " << 2 * half_m.y;
            }
          });
    }
  });
  for (size_t kind = 0; kind < furniture_kinds; ++kind) EXPECT_GT(counts[kind], 0) << kind;
}

// Along the pavement, which is clear for that far.
void aim_at(Simulation& simulation, const Furnishing& thing, float speed_m_s) {
  const Vec2 heading = on_map(thing.pose.left());
  put_car(simulation, on_map(thing.pose.position) - heading * 3.0f, yaw_of(heading), speed_m_s);
}

TEST(Furniture, ABinIsKnockedAwayWithoutAnImpactAndReplaysAlike) {
  const Furnishing bin = furniture_of(crossroads(), Furniture::Bin).at(0);
  Simulation simulation(crossroads(), coupe());
  aim_at(simulation, bin, 7);
  const SimState start = simulation.state();
  run_for(simulation, 0.25f);
  const SimState in_flight = simulation.state();
  EXPECT_GT(speed_of(simulation), 6);
  run_for(simulation, 2, {.brake = 1});
  const SimState end = simulation.state();
  std::vector<PropSnapshot> props;
  show_props(end.loose, 0, props);
  ASSERT_FALSE(props.empty());
  EXPECT_GT(distance(props[0].pose.position, bin.pose.position), 2);
  EXPECT_GT(props[0].pose.position.y, -0.05f);
  EXPECT_EQ(end.tally.impacts, 0);

  Simulation replay(crossroads(), coupe());
  replay.restore(in_flight);
  run_for(replay, 2, {.brake = 1});
  EXPECT_EQ(replay.state().hash(), end.hash());
  replay.restore(start);
  run_for(replay, 0.25f);
  EXPECT_EQ(replay.state().hash(), in_flight.hash());
}

TEST(Furniture, ALampPostStopsTheCar) {
  Simulation simulation(crossroads(), coupe());
  aim_at(simulation, furniture_of(crossroads(), Furniture::StreetLamp).at(0), 7);
  run_for(simulation, 0.5f);
  EXPECT_LT(speed_of(simulation), 2.5f);
  EXPECT_EQ(simulation.state().tally.impacts, 1);
}

}  // namespace
}  // namespace lowbeam
