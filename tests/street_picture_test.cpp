#include <gtest/gtest.h>

#include "render/city/streets.hpp"
#include "street_worlds.hpp"
#include "studio.hpp"
#include "world/signals.hpp"

namespace lowbeam {
namespace {

Studio& studio() {
  static Studio shared(crossroads());
  return shared;
}

// The car is out of sight, just behind the eye.
Snapshot scene(Vec3 eye, Vec3 target, float road_m, const Outlook& outlook) {
  Snapshot moment = view_from(eye, target);
  const Vec2 back = normalize(on_map(eye - target));
  moment.car.pose = {at_height(on_map(eye) + back * 5.0f, road_m), facing(at_height(back, 0))};
  moment.weather = weather_of(outlook);
  return moment;
}

TEST(StreetPictures, TheRoadStaysDryUnderADeck) {
  Snapshot moment = scene({2, 5, 276}, {2, 0, 295}, 0, {.hour = 12, .rain = 1});
  moment.weather.rain = 0;
  const Photo wet = studio().shoot(moment);
  moment.weather.soak = 0;
  const Photo dry = studio().shoot(moment);
  const auto change_at = [&](Vec3 point) {
    return std::abs(wet.light_at(point, 2) / dry.light_at(point, 2) - 1);
  };
  EXPECT_LT(change_at({2, 0, 300}), 0.05f);
  EXPECT_GT(change_at({2, 0, 284}), 0.12f);
}

TEST(StreetPictures, AWetDeckMirrorsItsOwnLamps) {
  const Furnishing lamp = furniture_of(crossroads(), Furniture::TwinLamp, 5).at(0);
  const Vec3 bulb = lamp.pose.to_world(street_lamp_bulb);
  const Vec3 eye = at_height(on_map(bulb) + Vec2{42, 0}, 10.6f);
  Snapshot moment = scene(eye, at_height(on_map(bulb), 9), 9, {.hour = 23, .rain = 1});
  const Photo wet = studio().shoot(moment);
  moment.weather.soak = 0;
  const Photo dry = studio().shoot(moment);
  const auto gain_at = [&](Vec3 point) { return wet.light_at(point, 2) - dry.light_at(point, 2); };
  const Vec3 image{bulb.x, 18 - bulb.y, bulb.z};
  EXPECT_GT(gain_at(image), 15 + gain_at(image + Vec3{0, 0, 3}));
  EXPECT_GT(gain_at(image), 15 + gain_at(image - Vec3{0, 0, 3}));
}

TEST(StreetPictures, ASignalShowsWhatTheTrafficObeys) {
  const Furnishing head = furniture_of(crossroads(), Furniture::SignalHead).at(0);
  const RoadGraph& roads = crossroads().roads();
  const Signal signal = signal_of(roads, roads.junctions()[head.junction], head.arm);
  Snapshot moment =
      scene(head.pose.to_world(forward_axis * 9.0f), head.pose.position, 0, {.hour = 23});
  moment.time_s = signal.start_s + signal.period_s + 1;
  const Vec3 green = studio().shoot(moment).colour_at(head.pose.position, 12);
  moment.time_s += signal.green_s + amber_s;
  const Vec3 red = studio().shoot(moment).colour_at(head.pose.position, 12);
  EXPECT_GT(green.g, green.r + 15);
  EXPECT_GT(red.r, red.g + 15);
}

TEST(StreetPictures, AFallenPropIsDrawnWhereItLiesAndNotWhereItStood) {
  const Furnishing bin = furniture_of(crossroads(), Furniture::Bin).at(0);
  const Int2 tile = cell_of(on_map(bin.pose.position), tile_m);
  const std::vector<Furnishing> things = furnish(crossroads(), {tile}).things;
  const auto found = std::ranges::find(things, bin.pose.position,
                                       [](const Furnishing& thing) { return thing.pose.position; });
  const PropSnapshot moved{prop_id(tile, found - things.begin()),
                           bin.pose.to_world(Pose{{1.5f, 0, 1}})};
  Snapshot moment = scene(bin.pose.to_world(Vec3{0, 2.5f, 5}), bin.pose.position, 0, {.hour = 12});
  const Photo before = studio().shoot(moment);
  moment.props = {&moved, 1};
  const Photo after = studio().shoot(moment);
  for (const Pose& place : {bin.pose, moved.pose}) {
    const Vec3 body = place.to_world(up_axis * 0.45f);
    EXPECT_GT(distance(before.colour_at(body), after.colour_at(body)), 15);
  }
}

TEST(StreetPictures, StreetsThatWereFreedComeBackTheSame) {
  const Snapshot home = scene({2, 3, -30}, {0, 0, 0}, 0, {.hour = 12});
  const Photo first = studio().shoot(home);
  for (const float z : {-700.0f, 5000.0f, 300.0f}) {
    studio().shoot(scene({2, 3, z}, {0, 0, z + 30}, 0, {.hour = 12}));
  }
  EXPECT_LT(studio().shoot(home).pixels_unlike(first, 20), 200);
}

TEST(StreetTiles, TheMetroFitsItsPoolWhereverTheEyeGoes) {
  gpu::NativeDevice device;
  for (const Tier& tier : {tiers.front(), tiers.back()}) {
    QuadPool pool(device, tier);
    StreetTiles tiles(metro(), tier, pool);
    const float full_reach_m = tiles.reach_of(0);
    Sight sight;
    for (int frame = 0; frame < 900; ++frame) {
      sight.eye = {ratio(frame * 3, 2) - 1100, 30, -400};
      sight.view = Frustum({sight.eye, facing(left_axis)}, Vec2{1}, tier.draw_distance_m);
      tiles.update(sight);
      ASSERT_EQ(tiles.reach_of(0), full_reach_m) << tier.name << " " << frame;
    }
    EXPECT_LT(pool.share_free(), 0.9f);
  }
}

TEST(StreetTiles, TheirInstancesAreListedAgainOnlyWhenTheEyeHasMovedOn) {
  gpu::NativeDevice device;
  const Tier& tier = tiers.front();
  QuadPool pool(device, tier);
  Stage stage;
  Signwriter signwriter;
  StreetDrawer streets(pool, metro(), tier, stage, signwriter);
  Vantage vantage;
  const Snapshot moment;
  Batch unused{};
  const auto lists_again = [&](float x_m) {
    Sight sight{.moment = &moment,
                .tier = &tier,
                .eye = {x_m, 2, -400},
                .glows = &unused,
                .contact_shadows = &unused};
    sight.view = Frustum({sight.eye, facing(left_axis)}, Vec2{1}, 300);
    vantage.renew(sight, 1);
    streets.gather(sight, vantage);
    bool changed = false;
    for (Batch* batch : stage.batches_by_layer()) {
      changed = std::exchange(batch->changed, false) || changed;
    }
    return changed;
  };
  for (int frame = 0; frame < 200; ++frame) lists_again(0);
  EXPECT_FALSE(lists_again(0.3f));
  EXPECT_TRUE(lists_again(3));
}

}  // namespace
}  // namespace lowbeam
