#include <gtest/gtest.h>

#include "built_worlds.hpp"
#include "null_device.hpp"
#include "studio.hpp"

namespace lowbeam {
namespace {

Snapshot at_hour(float hour, Vec3 eye, Vec3 target) {
  Snapshot moment = view_from(eye, target);
  moment.weather = weather_of({.hour = hour}, 0);
  return moment;
}

TEST(BuiltPicture, ShowsACourtyardAShadowAndALampFarAboveTheSea) {
  const BuildingSpec block{{box_ring({40, -20}, {80, 20}), box_ring({48, -12}, {72, 12})},
                           0,
                           3,
                           BuildingKind::Flats,
                           RoofShape::Hipped};
  Studio studio(
      build_world(hillside(0.1f, {.buildings = {block}, .lamps = {{LampKind::Street, {110, 0}}}})));
  const auto on_ground = [&](float x, float z) {
    return Vec3{x, studio.world().ground.height({x, z}), z};
  };

  const Photo noon = studio.shoot(at_hour(12, {60, 190, 1}, {60, 100, 0}));
  const Vec3 roof = noon.colour_at({60, 119, 18}, 2);
  const Vec3 court = noon.colour_at(on_ground(60, -8), 2);
  EXPECT_GT(roof.r, 1.4f * roof.g);
  EXPECT_LT(court.r, 1.15f * court.g);
  EXPECT_LT(noon.light_at(on_ground(60, -28), 2), 0.8f * noon.light_at(on_ground(60, 28), 2));

  const Photo night = studio.shoot(at_hour(23, {110, 150, 30}, {110, 111, 0}));
  EXPECT_GT(night.light_at(on_ground(106, 3), 3), 1.5f * night.light_at(on_ground(135, 3), 3));
}

TEST(BuiltPicture, OcclusionChangesNothingThatIsSeen) {
  Studio studio(build_world(hillside(0.03f, {.villages = {{VillageKind::Town, {0, 0}, 280}}})));
  const Snapshot moment = at_hour(14, {2, 101.6f, -120}, {-14, 103, -60});
  const Photo culled = studio.shoot(moment);
  studio.renderer().set_occlusion(false);
  EXPECT_LT(studio.shoot(moment).pixels_unlike(culled, 12), 10);
}

TEST(BuiltPicture, AnEditShowsInTheNextFrameAsAFreshStartWould) {
  BuiltSpec built{.houses = {{HouseKind::Villa, {-40, 30}}}};
  Studio studio(build_world(hillside(0.03f, built)));
  const Snapshot moment = at_hour(14, {0, 135, -60}, {0, 100, 30});
  const Snapshot night = at_hour(23, {0, 135, -60}, {0, 100, 30});
  const Photo dark = studio.shoot(night);
  const Photo before = studio.shoot(moment);
  built.houses = {{HouseKind::Church, {40, 30}}};
  built.lamps = {{LampKind::Street, {0, 10}}};
  const World edited = build_world(hillside(0.03f, built));
  studio.renderer().set_world(edited, Rectangle{.centre = {0, 30}, .half_m = {70, 30}});
  const Photo after = studio.shoot(moment);
  EXPECT_GT(after.pixels_unlike(before, 30), 2000);
  const Photo lit = studio.shoot(night);
  EXPECT_GT(lit.pixels_unlike(dark, 30), 300);
  studio.renderer().set_world(edited, std::nullopt);
  EXPECT_LT(studio.shoot(night).pixels_unlike(lit, 30), 20);
  EXPECT_LT(studio.shoot(moment).pixels_unlike(after, 30), 20);
}

TEST(BuiltDrawing, CostsAFewDrawsHoweverLargeTheTownAndSurvivesEdits) {
  BuiltSpec town;
  for_each_cell(Int2{-18}, Int2{17}, [&](Int2 cell) {
    town.buildings.push_back({{box_ring(Vec2{cell} * 16.0f + 2.0f, Vec2{cell} * 16.0f + 13.0f)}});
  });
  const World bare = build_world(hillside(0, {}));
  const World built = build_world(hillside(0, town));
  NullDevice device;
  Renderer renderer(device, bare, built_in_car().make_model(), tiers[default_tier]);
  renderer.resize(photo_size, 1);
  const auto count_draws = [&](const World& world) {
    renderer.set_world(world, std::nullopt);
    const auto before = device.counters().draws;
    renderer.draw(at_hour(12, {0, 160, -280}, {0, 100, 0}));
    return device.counters().draws - before;
  };
  const auto without = count_draws(bare);
  const auto with = count_draws(built);
  EXPECT_GT(with, without);
  EXPECT_LE(with, without + 10);
  // Each edit gives its quads back, or the pool would be full by the last.
  for (int edit = 0; edit < 8; ++edit) EXPECT_EQ(count_draws(built), with);
}

}  // namespace
}  // namespace lowbeam
