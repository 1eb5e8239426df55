#include <gtest/gtest.h>

#include "app/frame_stats.hpp"
#include "mesh/city/signage.hpp"
#include "null_device.hpp"
#include "studio.hpp"

namespace lowbeam {
namespace {

// From the chase camera's height in the middle of a street, with the car out of the way behind.
Snapshot along(const RoadSample& street, float hour = 23, float rain = 0.7f, float onward_m = 0) {
  const Vec3 forward = at_height(street.forward, 0);
  const Vec3 eye = at_height(street.position, 2) + forward * onward_m;
  Snapshot moment = view_from(eye, eye + forward);
  moment.car.pose = {at_height(street.position, 0) - forward * 20.0f, facing(-forward)};
  const WorldFile& file = metro().file;
  moment.weather =
      look_of(weather_at_start({.hour = hour, .rain = rain}, 1), file.sky, file.fog.gloom);
  return moment;
}

// Places spread evenly over the metro's streets, and so over its districts.
std::vector<RoadSample> street_places(size_t count) {
  const std::span samples = metro().roads().samples();
  std::vector<RoadSample> places;
  for (size_t i = 0; i < count; ++i) {
    const RoadSample& sample = samples[samples.size() * i / count];
    if (sample.level == Level::Ground && metro().ground.zones().district_at(sample.position)) {
      places.push_back(sample);
    }
  }
  return places;
}

RoadSample neon_street() { return metro().roads().at(metro().file.spawn); }

struct Unseen {
  explicit Unseen(const Tier& tier = tiers[default_tier])
      : renderer(device, metro(), built_in_car().make_model(), tier) {
    renderer.resize({1920, 1080}, 1);
  }

  NullDevice device;
  Renderer renderer;
};

Studio& metro_studio() {
  static Studio studio(metro());
  return studio;
}

TEST(Skyline, OcclusionRemovesMostBuildingsAndMostOfTheirInstances) {
  Unseen unseen;
  std::vector<double> buildings;
  std::vector<double> instances;
  for (const RoadSample& street : street_places(32)) {
    const auto count = [&](bool occludes) {
      unseen.renderer.set_occlusion(occludes);
      unseen.renderer.draw(along(street));
      return unseen.renderer.cull_count();
    };
    const CullCount without = count(false);
    const CullCount with = count(true);
    EXPECT_EQ(without.hidden, 0);
    buildings.push_back(with.hidden_share());
    instances.push_back(1 - ratio(with.instances, without.instances));
  }
  ASSERT_GT(buildings.size(), 20);
  EXPECT_GE(percentile(buildings, 0.5), 0.85);
  EXPECT_GE(percentile(instances, 0.5), 0.85);
}

TEST(Skyline, ThePictureIsTheSameWithoutOcclusion) {
  std::vector<Snapshot> moments{along(neon_street()), along(neon_street(), 10, 0)};
  for (const RoadSample& street : street_places(4)) moments.push_back(along(street));
  for (const Snapshot& moment : moments) {
    metro_studio().renderer().set_occlusion(true);
    const Photo culled = metro_studio().shoot(moment);
    metro_studio().renderer().set_occlusion(false);
    const Photo whole = metro_studio().shoot(moment);
    // In the small mirror a lamp's glare is drawn larger than life, and a trace of a hidden one's
    // can reach round a corner.
    const bool lamps_are_lit = moment.weather.daylight == 0;
    EXPECT_LE(whole.pixels_unlike(culled, lamps_are_lit ? 12 : 0), lamps_are_lit ? 3 : 0);
  }
}

// One choice of instances lasts over a stretch of road and a slight turn. If what the next choice
// adds or drops could be seen, it would pop.
TEST(Skyline, NothingPopsFromOneChoiceOfDetailToTheNext) {
  const auto shoot_coming_from = [](float onward_m, float turn_rad) {
    Snapshot before = along(neon_street(), 23, 0, onward_m);
    before.camera.pose.rotation = turn_about(up_axis, turn_rad) * before.camera.pose.rotation;
    metro_studio().shoot(along(neon_street(), 23, 0, onward_m * 10));
    metro_studio().shoot(before);
    const size_t instances = metro_studio().renderer().cull_count().instances;
    const Photo photo = metro_studio().shoot(along(neon_street(), 23, 0));
    EXPECT_EQ(metro_studio().renderer().cull_count().instances, instances) << "the choice was kept";
    return std::pair{photo, instances};
  };
  const auto [from_behind, instances_behind] = shoot_coming_from(-0.7f, 0.1f);
  const auto [from_ahead, instances_ahead] = shoot_coming_from(0.7f, -0.1f);
  EXPECT_NE(instances_behind, instances_ahead);
  EXPECT_LE(from_behind.pixels_unlike(from_ahead, 6), 4);
}

TEST(Skyline, KeepsToItsBudgetsAt250KmhByNightAndDay) {
  for (const size_t tier : {size_t{1}, default_tier}) {
    Unseen unseen(tiers[tier]);
    const gpu::Counters& totals = unseen.device.counters();
    for (int i = 0; i < 2; ++i) unseen.renderer.draw(along(neon_street()));
    const int pipelines = totals.pipelines;
    EXPECT_LE(pipelines, 33);
    for (int frame = 0; frame < 300; ++frame) {
      RoadPlace place = metro().file.spawn;
      place.at_m += ratio(frame * 250, 60 * kmh_per_m_s);
      const gpu::Counters before = totals;
      unseen.renderer.draw(along(metro().roads().at(place), frame < 200 ? 23 : 12));
      ASSERT_LE(totals.draws - before.draws, 110);
      ASSERT_LE(totals.buffer_writes - before.buffer_writes, 24);
    }
    EXPECT_EQ(totals.pipelines, pipelines);
  }
}

TEST(Skyline, SendsItsInstancesOnlyWhenTheyChange) {
  Unseen unseen;
  const auto bytes_sent = [&](float onward_m) {
    const size_t before = unseen.device.buffer_bytes_written;
    unseen.renderer.draw(along(neon_street(), 23, 0, onward_m));
    return unseen.device.buffer_bytes_written - before;
  };
  bytes_sent(0);
  const size_t barely_moved = bytes_sent(0.3f);
  const size_t moved = bytes_sent(5);
  EXPECT_GT(moved, barely_moved + unseen.renderer.cull_count().instances * 3 * sizeof(Vec4));
}

Dressing dress_near(Vec2 spot, float reach_m) {
  Dressing dressing;
  for (const Building& building : metro().city.buildings()) {
    if (distance(building.footprint.centre, spot) < reach_m) {
      dress_shell(metro(), building, dressing);
    }
  }
  return dressing;
}

TEST(Skyline, ANeonStreetShowsFifteenLetteredSignsAndManyAreBlades) {
  const RoadSample street = neon_street();
  int signs = 0;
  int blades = 0;
  for (const CitySign& sign : dress_near(street.position, 120).signs) {
    const Vec2 offset = on_map(sign.centre) - street.position;
    const float ahead_m = dot(offset, street.forward);
    if (sign.text.count < 3 || ahead_m < 10 || ahead_m > 80 ||
        std::abs(dot(offset, street.left())) > 10 || sign.centre.y > ahead_m / 2) {
      continue;
    }
    ++signs;
    blades +=
        sign.half_m.y > sign.half_m.x && std::abs(dot(sign.out, street.forward)) > 0.9f ? 1 : 0;
  }
  EXPECT_GE(signs, 15);
  EXPECT_GE(blades, 6);
}

// A dry pavement has no reflection, so its colour can only come from the light that falls on it.
TEST(Skyline, SignsLightThePavementInTheirOwnColours) {
  const Dressing dressing = dress_near(neon_street().position, 200);
  const auto redness_under = [&](Vec3 colour) {
    const Lamp& lamp = *std::ranges::max_element(dressing.lamps, {}, [&](const Lamp& one) {
      return distance(one.colour, colour) < 0.2f ? one.candela / square(one.position.y) : 0;
    });
    const Vec3 spot = at_height(on_map(lamp.position), 0.12f);
    Snapshot moment = along(neon_street(), 23, 0);
    moment.camera.pose = {spot + up_axis * 2.2f, facing({0, -1, 0.01f})};
    const Vec3 seen = metro_studio().shoot(moment).colour_at(spot, 20);
    return seen.r / seen.g;
  };
  EXPECT_GT(redness_under(neon::magenta), 1.25f * redness_under(neon::cyan));
}

TEST(Skyline, EveryPartOfABuildingLiesWithinTheBoundsThatCullIt) {
  const std::span buildings = metro().city.buildings();
  for (size_t i = 0; i < buildings.size(); ++i) {
    const Building& building = buildings[i];
    if (i % 7 != 0 && building.landmark == Landmark::None) continue;
    Dressing dressing;
    dress_shell(metro(), building, dressing);
    for (const CitySign& sign : dressing.signs) {
      const Vec2 lit_m = sign.half_m + sign.halo_m();
      ASSERT_LE(sign.centre.y + lit_m.y,
                building.base_m + building.height_m + headroom_of(building));
      for (const float side : {-1.0f, 1.0f}) {
        const Vec2 edge = on_map(sign.centre) + left_of(sign.out) * (side * lit_m.x);
        ASSERT_LE(building.footprint.edge_distance(edge), overhang_m);
      }
    }
  }
}

}  // namespace
}  // namespace lowbeam
