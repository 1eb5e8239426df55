#include <gtest/gtest.h>

#include "studio.hpp"

namespace lowbeam {
namespace {

constexpr size_t high_tier = 3;

Tier with(Tier tier, auto Tier::* setting, auto value) {
  tier.*setting = value;
  return tier;
}

// Shadows are small here, since a software GPU draws them.
Tier sunny_tier() { return with(tiers[default_tier], &Tier::cascade_px, 1024); }

Snapshot at_hour(Snapshot moment, float hour, float gloom = 0) {
  moment.weather = weather_of({.hour = hour}, gloom);
  return moment;
}

// How many pixels the rain changes, over several moments, in the middle of a view.
int rain_seen(Studio& dry, Studio& rainy, Snapshot moment) {
  moment.weather = weather_of({.hour = 12, .rain = 1});
  int changed = 0;
  for (int i = 0; i < 5; ++i) {
    moment.time_s += 0.37;
    changed += rainy.shoot(moment).pixels_unlike(dry.shoot(moment), 4);
  }
  return changed;
}

void expect_dry_under_the_canopy(const WorldFile& file) {
  Studio dry(build_world(file), with(tiers[default_tier], &Tier::rain_drops, 0));
  Studio rainy(build_world(file), with(tiers[default_tier], &Tier::rain_drops, 60'000));
  const Site& site = dry.world().sites[0];
  const Vec3 under = site.centre + Vec3{2, 0, 0};  // the middle of the canopy
  const auto looking_down_on = [&](Vec3 spot) {
    Snapshot moment = view_from(spot + up_axis * 4.2f, spot + Vec3{0.01f, 0, 0});
    moment.car.pose = {site.centre + Vec3{17, 0, 0}};
    return moment;
  };
  EXPECT_EQ(rain_seen(dry, rainy, looking_down_on(under)), 0);
  EXPECT_GT(rain_seen(dry, rainy, looking_down_on(under + Vec3{0, 0, 16})), 500);
  EXPECT_GT(rain_seen(dry, rainy, looking_down_on(under + up_axis * 5.7f)), 500) << "on the roof";

  // The ground there is dry too: soaking the world does not darken it.
  const auto darkening = [&](Vec3 spot) {
    Snapshot moment = at_hour(looking_down_on(spot), 12, 1);
    const float before = dry.shoot(moment).light_at(spot, 20);
    moment.weather.soak = 1;
    return before - dry.shoot(moment).light_at(spot, 20);
  };
  EXPECT_NEAR(darkening(under), 0, 1);
  EXPECT_GT(darkening(under + Vec3{0, 0, 14}), 8);
}

TEST(RainPicture, NothingFallsUnderARoof) { expect_dry_under_the_canopy(station_world().file); }

TEST(RainPicture, NorUnderOneHighInTheHills) {
  WorldFile file = station_world().file;
  file.land.hills = {{3000, 600}};
  const World hilly = build_world(file);
  const auto samples = hilly.roads().samples();
  const auto high_up = std::ranges::find_if(
      samples, [](const RoadSample& sample) { return std::abs(sample.height_m - 152) < 1; });
  ASSERT_NE(high_up, samples.end());
  file.sites[0].place.at_m = high_up->along_m;
  ASSERT_NEAR(build_world(file).sites[0].centre.y, 150, 10);
  expect_dry_under_the_canopy(file);
}

TEST(RainPicture, DropsShineInABeam) {
  Studio dry(strip(), with(tiers[default_tier], &Tier::rain_drops, 0));
  Studio rainy(strip());
  Snapshot moment = view_from({7, 1, 8}, {0, 1, 8});
  moment.weather = weather_of({.rain = 1});
  const int in_beam = rainy.shoot(moment).pixels_unlike(dry.shoot(moment), 25);
  moment.car.pose.position.z = 30;
  EXPECT_GT(in_beam, 10 * rainy.shoot(moment).pixels_unlike(dry.shoot(moment), 25) + 20);
}

TEST(RainPicture, AWetRoadMirrorsASign) {
  Studio plain(station_world(), with(tiers[default_tier], &Tier::mirror_px, 0));
  Studio mirroring(station_world());
  Snapshot moment = view_from({-2, 1.5f, -14}, {-10, 0, 19.5f});
  moment.car.pose.position.z = -100;
  moment.weather.soak = 1;
  const Vec3 image =
      mirroring.world().sites[0].hazes[1].position * Vec3{1, -1, 1};  // of the pole sign
  EXPECT_GT(mirroring.shoot(moment).colour_at(image, 3).r,
            plain.shoot(moment).colour_at(image, 3).r + 25);
}

TEST(AirPicture, OnHighATrunkCarvesAShaftOutOfTheBeams) {
  // From just above the road and looking up, so that only air is in the way.
  Snapshot moment = view_from({7, 0.1f, 12}, {0, 0.7f, 12});
  moment.weather.gloom = 1;
  const Vec3 behind_trunks{0, 0.7f, 12};
  const auto darkening = [&](const Tier& tier) {
    return Studio(strip(), tier).shoot(moment).light_at(behind_trunks, 4) -
           Studio(strip(R"(, "planted": [[0.62, 4], [-0.62, 4.1]])"), tier)
               .shoot(moment)
               .light_at(behind_trunks, 4);
  };
  EXPECT_GT(darkening(with(tiers[high_tier], &Tier::cascade_px, 256)), 25);
  EXPECT_LT(darkening(tiers[default_tier]), 4);
}

TEST(DayPicture, BrightnessHasNoStepAcrossAWholeDay) {
  Studio studio(world_from(forest_text()), with(tiers[1], &Tier::cascade_px, 256));
  const Drive drive(studio.world(), {}, true);
  Snapshot moment = drive.snapshot();
  const auto light_at = [&](int minute) {
    return studio.shoot(at_hour(moment, ratio(minute, 60), 0.4f)).mean_light();
  };
  // Closely round sunrise and sunset, and more boldly between.
  const float midnight = light_at(0);
  float last = midnight;
  float brightest = 0;
  for (int minute = 0; minute < 24 * 60;) {
    const int stride = std::abs(weather_of({.hour = ratio(minute, 60)}).sun.y) < 0.24f ? 3 : 10;
    minute += stride;
    const float light = light_at(minute);
    ASSERT_NEAR(light, last, stride == 3 ? 2.5f : 4.0f) << "at minute " << minute;
    brightest = std::max(brightest, last = light);
  }
  EXPECT_GT(brightest, midnight + 25);
}

TEST(DayPicture, ExposureFollowsOneCurveAt30And144Fps) {
  Studio studio(strip(), tiers[0]);
  const auto curve = [&](int fps) {
    Drive drive(studio.world(), {.hour = 0}, false);
    drive.set_outlook({.hour = 12});
    std::vector<float> lights;
    for (int frame = 1; frame <= fps * 3 / 2; ++frame) {
      drive.advance(1.0 / fps);
      if (frame % (fps / 6) == 0) lights.push_back(studio.shoot(drive.snapshot()).mean_light());
    }
    return lights;
  };
  const std::vector<float> slow = curve(30);
  const std::vector<float> fast = curve(144);
  EXPECT_GT(slow.front(), slow.back() + 8);
  for (size_t i = 0; i < slow.size(); ++i) EXPECT_NEAR(slow[i], fast.at(i), 0.3f);
}

TEST(DayPicture, LampsComeOnThroughTheDuskNotAllAtOnce) {
  const Site& town = forest().sites[1];
  const auto share_on = [&](float dusk) {
    return ratio(
        std::ranges::count_if(
            town.lamps, [&](const Lamp& lamp) { return wakefulness(lamp.wakes_at, dusk) > 0; }),
        town.lamps.size());
  };
  EXPECT_EQ(share_on(0), 0);
  EXPECT_NEAR(share_on(0.5f), 0.5f, 0.2f);
  EXPECT_EQ(share_on(1), 1);
  Studio studio(station_world(), tiers[0]);
  const Snapshot moment = view_from({-8, 1.5f, 0}, {-15, 4.5f, 0});
  const Vec3 fitting = studio.world().sites[0].lamps[3].position + up_axis * 0.45f;
  EXPECT_GT(studio.shoot(moment).light_at(fitting),
            studio.shoot(at_hour(moment, 12)).light_at(fitting) + 40);
}

TEST(DayPicture, AClearDayShowsLandThreeKilometresOff) {
  WorldFile file = strip().file;
  file.size_m = {3400, 9000};
  const Snapshot moment = at_hour(view_from({0, 2, 0}, {3000, 300, 0}), 12);
  const Photo plain = Studio(build_world(file), sunny_tier()).shoot(moment);
  file.land.mountains = {{9000, 1500}};  // none of it nearer than 1.8 km, and little within 2.5
  const World world = build_world(file);
  const Vec3 slope = at_height({2950, 0}, world.ground.height({2950, 0}));
  EXPECT_GT(
      distance(Studio(world, sunny_tier()).shoot(moment).colour_at(slope), plain.colour_at(slope)),
      6);
}

class SunShadow : public testing::Test {
 protected:
  // The middle of the trunk's shadow, a few metres from its foot.
  Vec3 in_shadow() const {
    return foot - at_height(normalize(on_map(moment.weather.sun)), 0) * 4.0f;
  }

  const Vec3 foot{0, 0, 30};
  World world = strip(R"(, "planted": [[0, 30]])");
  Snapshot moment = at_hour(view_from({-3, 7, 24}, {-2, 0, 29}), 12);
};

TEST_F(SunShadow, IsThereOnTheFirstFrameInEveryCascade) {
  for (const float height_m : {7.0f, 45.0f, 100.0f}) {
    moment.camera = {{in_shadow() + Vec3{0.3f, 1, 0} * height_m, facing({-0.3f, -1, 0})},
                     6 / height_m};
    const Photo shaded = Studio(world).shoot(moment);
    EXPECT_LT(shaded.light_at(in_shadow()),
              Studio(strip()).shoot(moment).light_at(in_shadow()) - 12)
        << height_m;
  }
}

TEST_F(SunShadow, HoldsStillWhileTheCameraMovesAwayAndBack) {
  Studio studio(world, sunny_tier());
  const Photo before = studio.shoot(moment);
  for (const float away_m : {9.3f, 31.7f}) {
    Snapshot elsewhere = moment;
    elsewhere.camera.pose.position += Vec3{away_m, 0, away_m / 3};
    for (int i = 0; i < 4; ++i) studio.shoot(elsewhere);
    EXPECT_LT(studio.shoot(moment).pixels_unlike(before, 8), 20) << away_m;
  }
}

TEST_F(SunShadow, CreepsWithTheSunAndNeverJumps) {
  Studio studio(world);
  const Photo first = studio.shoot(moment);
  Photo last = first;
  for (int second = 2; second <= 120; second += 2) {  // a clock at 120 times, drawn at 60 fps
    const Photo photo = studio.shoot(at_hour(moment, 12 + ratio(second, 3600)));
    ASSERT_LT(photo.pixels_unlike(last, 30), 130) << second;  // a thousandth of the picture
    last = photo;
  }
  EXPECT_GT(last.pixels_unlike(first, 30), 400);
}

TEST_F(SunShadow, OnEcoContactShadowsStandIn) {
  const Vec3 near_foot = foot + Vec3{-1, 0, -0.5f};
  EXPECT_LT(Studio(world, tiers[0]).shoot(moment).light_at(near_foot),
            Studio(strip(), tiers[0]).shoot(moment).light_at(near_foot) - 15);
}

}  // namespace
}  // namespace lowbeam
