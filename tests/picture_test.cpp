#include <gtest/gtest.h>

#include "studio.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 far_away{0, 0, 3000};

TEST(Picture, OnEveryTierTheBeamsAreWarmTheNightIsColdAndTailLampsStayRed) {
  for (const Tier& tier : tiers) {
    Snapshot moment = view_from({0, 2.5f, -5}, {0, 1, 6});
    moment.car.braking = true;
    const Photo photo = Studio(strip(), tier).shoot(moment);
    const Vec3 lit = photo.colour_at({1.8f, 0, 16});
    const Vec3 unlit = photo.colour_at({3, 0, 0});
    EXPECT_GT(lit.r, lit.b * 1.25f) << tier.name;
    EXPECT_GT(lit.r, 3 * unlit.r) << tier.name;
    EXPECT_GT(unlit.b, unlit.r * 1.25f) << tier.name;
    EXPECT_GT(photo.light_at({3.88f, 0, 0}, 0), photo.light_at({3, 0, 0}) + 12)
        << "the edge line, " << tier.name;
    const Vec3 tail = photo.colour_at(shape_of(built_in_car().brochure.body).tail_lamp);
    EXPECT_GT(tail.r, 220) << tier.name;
    EXPECT_LT(tail.g, 80) << tier.name;
  }
}

TEST(Picture, ATrunkThrowsADeepShadowAlongTheRoad) {
  const Snapshot moment = view_from({8, 9, 16}, {0, 0, 16});
  const Photo open = Studio(strip()).shoot(moment);
  const Photo blocked = Studio(strip(R"(, "planted": [[0.62, 8], [-0.62, 9]])")).shoot(moment);
  EXPECT_LT(blocked.colour_at({0.62f, 0, 13}).r, open.colour_at({0.62f, 0, 13}).r - 25);
  EXPECT_NEAR(blocked.light_at({2.5f, 0, 9}), open.light_at({2.5f, 0, 9}), 3);
}

TEST(Picture, HighBeamReachesFurtherAndBrakesAndReverseLightTheRoad) {
  Studio studio(strip());
  Snapshot moment = view_from({22, 14, 20}, {0, 0, 20});
  const Photo plain = studio.shoot(moment);
  moment.car.high_beam = true;
  moment.car.braking = true;
  const Photo braking = studio.shoot(moment);
  EXPECT_GT(braking.colour_at({2, 0, 44}).r, plain.colour_at({2, 0, 44}).r + 12);
  EXPECT_GT(braking.colour_at({0, 0, -4}).r, plain.colour_at({0, 0, -4}).r + 5);
  moment.car.gear = -1;
  EXPECT_GT(studio.shoot(moment).colour_at({0, 0, -5}).g, braking.colour_at({0, 0, -5}).g + 12);
}

TEST(Picture, ReflectorsFlareOnlyWhenTheCarPointsAtThem) {
  Studio studio(strip());
  const Vec3 chip = studio.world().posts[504].position + up_axis * 0.86f;
  Snapshot moment = view_from({0, 2, -6}, chip);
  const float facing_it = studio.shoot(moment).colour_at(chip).r;
  moment.car.pose.rotation = turn_about(up_axis, pi / 2);
  EXPECT_GT(facing_it, studio.shoot(moment).colour_at(chip).r + 80);
}

TEST(Picture, GrassGrowsBesideTheRoadAndNeverOnIt) {
  Tier bare = tiers[default_tier];
  bare.lush_m = 1e-3f;
  const Snapshot moment = view_from({3, 5, 9}, {4, 0, 14});
  const Photo mown = Studio(strip(), bare).shoot(moment);
  const Photo grown = Studio(strip()).shoot(moment);
  EXPECT_GT(grown.pixels_unlike(mown, 20), 1500);
  for_each_cell({0, 30}, {13, 45}, [&](Int2 cell) {
    const Vec3 spot = at_height(Vec2{cell} * 0.4f, 0);
    ASSERT_NEAR(grown.light_at(spot, 0), mown.light_at(spot, 0), 4);
  });
}

TEST(Picture, GrassStaysPutWhileItsLatticeMoves) {
  // A fifth of a millimetre, across the border of a cell.
  Studio studio(strip());
  Snapshot moment = view_from({8.0999f, 3, 14}, {8.0999f, 0, 14.001f});
  const Photo before = studio.shoot(moment);
  moment.camera.pose.position.x += 0.0002f;
  ASSERT_NE(cell_of({8.0999f, 0}, grass_cell_m), cell_of({8.1001f, 0}, grass_cell_m));
  const int moved = studio.shoot(moment).pixels_unlike(before, 40);
  moment.time_s += 1;
  EXPECT_LT(moved * 4, studio.shoot(moment).pixels_unlike(before, 40))
      << "the wind moves it far more";
}

TEST(Picture, GrassIsLitByABeamFromAnySide) {
  Studio studio(strip());
  const Vec3 patch{14, 0.15f, 0};
  for (const float yaw : {0.0f, pi / 2, pi}) {
    Snapshot moment = view_from({14, 2.5f, -4}, patch);
    moment.car.pose = {far_away};
    const float dark = studio.shoot(moment).light_at(patch, 14);
    moment.car.pose = {at_height(on_map(patch) - direction_of(yaw) * 14.0f, 0),
                       turn_about(up_axis, yaw)};
    EXPECT_GT(studio.shoot(moment).light_at(patch, 14), dark * 2.5f) << yaw;
  }
}

TEST(Picture, ACanopyLightsTheGroundTheWallsAndTheCar) {
  Tier unlit = tiers[default_tier];
  unlit.lamps = 0;
  Snapshot moment = view_from({-4, 3.5f, -6}, {-18, 0.5f, 0});
  moment.car.pose = {{-12, 0, 0}, turn_about(up_axis, pi / 8)};
  const Photo dark = Studio(station_world(), unlit).shoot(moment);
  const Photo lit = Studio(station_world()).shoot(moment);
  const Site site = station_world().sites[0];
  const Vec3 pillar = std::ranges::find(site.parts, 2.3f, [](const Part& part) {
                        return part.half_m.y;
                      })->pose.position;
  for (const Vec3 point : {Vec3{-11, 0, -4}, Vec3{-12, 1.28f, -0.1f}, pillar}) {
    EXPECT_GT(lit.light_at(point), dark.light_at(point) + 30) << point.y;
  }
}

TEST(Picture, GloomSwallowsAStationsWallsBeforeItsGlow) {
  Studio studio(station_world());
  Snapshot moment = view_from({0, 2, -75}, {-15, 3, 0});
  moment.car.pose = {far_away};
  const auto contrast = [&](float gloom, Vec3 point) {
    moment.weather.gloom = gloom;
    const Photo photo = studio.shoot(moment);
    return photo.colour_at(point, 0).r - photo.colour_at(point + Vec3{60, 0, 0}, 0).r;
  };
  const Vec3 forecourt{-15, 0, -6};
  EXPECT_GT(contrast(0, forecourt), contrast(1, forecourt) + 10);
  EXPECT_GT(contrast(1, {-15, 4, 0}), 15);
}

TEST(Picture, TilesThatWereLeftComeBackTheSame) {
  Studio studio(world_from(forest_text()));
  const Drive drive(studio.world(), {}, true);
  const Snapshot home = drive.snapshot();
  const Photo before = studio.shoot(home);
  Snapshot away = home;
  away.camera.pose.position += Vec3{12 * tile_m, 20, 0};
  EXPECT_GT(studio.shoot(away).pixels_unlike(before, 10), 10'000);
  EXPECT_EQ(studio.shoot(home).pixels_unlike(before, 2), 0);
}

}  // namespace
}  // namespace lowbeam
