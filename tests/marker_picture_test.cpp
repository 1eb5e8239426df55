#include <gtest/gtest.h>

#include "studio.hpp"

namespace lowbeam {
namespace {

TEST(MarkerPicture, EachKindShowsByDayAndNightAndInAShapeOfItsOwn) {
  Studio studio(strip(), tiers[0]);
  for (const float hour : {12.0f, 23.0f}) {
    Snapshot moment = view_from({0, 3, 4}, {0, 2.5f, 16});
    moment.weather = weather_of({.hour = hour});
    std::vector<Photo> photos{studio.shoot(moment)};
    for (int kind = 0; kind <= static_cast<int>(MarkerKind::Collectible); ++kind) {
      const bool hangs = kind == static_cast<int>(MarkerKind::Collectible);
      const Marker marker{static_cast<MarkerKind>(kind), {{0, hangs ? 1.3f : 0, 14}}, 4};
      moment.markers = {&marker, 1};
      const Photo photo = studio.shoot(moment);
      for (const Photo& other : photos) EXPECT_GT(photo.pixels_unlike(other, 50), 15) << kind;
      photos.push_back(photo);
    }
  }
}

TEST(MarkerPicture, ARivalHasItsOwnPaintAndAGhostCanBeSeenThrough) {
  Studio studio(strip(), tiers[0]);
  Snapshot moment = view_from({7, 1.6f, 14}, {0, 0.6f, 14});
  moment.weather = weather_of({.hour = 12});
  const Vec3 door{0.9f, 0.6f, 14};
  const Photo empty = studio.shoot(moment);
  const CarSnapshot rival{.pose = {{0, 0, 14}}, .paint = {0.01f, 0.05f, 0.6f}};
  moment.rivals = {&rival, 1};
  const Vec3 painted = studio.shoot(moment).colour_at(door);
  EXPECT_GT(painted.b, painted.r + 40);

  moment.rivals = {};
  moment.ghost = rival.pose;
  const Photo ghost = studio.shoot(moment);
  EXPECT_GT(ghost.pixels_unlike(empty, 20), 100);
  EXPECT_LT(distance(ghost.colour_at(door), empty.colour_at(door)),
            distance(painted, empty.colour_at(door)));
}

}  // namespace
}  // namespace lowbeam
