#include "render/city/occlusion.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "world/city/building.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 eye{0, 2, 0};

Occlusion looking(Vec3 direction) {
  Occlusion occlusion;
  occlusion.aim(Frustum({eye, facing(direction)}, {1.5f, 0.9f}, 1000));
  return occlusion;
}

bool blocks(const Mass& mass, Vec3 from, Vec3 to) {
  const Pose pose{at_height(mass.footprint.centre, (mass.bottom_m + mass.top_m) / 2),
                  facing(at_height(mass.footprint.forward, 0))};
  const Vec3 half_m = at_height(mass.footprint.half_m, (mass.top_m - mass.bottom_m) / 2);
  const Vec3 start = pose.to_local(from);
  const Vec3 a = (-half_m - start) / (pose.to_local(to) - start);
  const Vec3 b = (half_m - start) / (pose.to_local(to) - start);
  const Vec3 enters = glm::min(a, b);
  const Vec3 leaves = glm::max(a, b);
  return std::max({enters.x, enters.y, enters.z, 0.0f}) <=
         std::min({leaves.x, leaves.y, leaves.z, 1.0f});
}

TEST(Occlusion, AWallHidesWhatIsBehindItUpToItsTop) {
  Occlusion occlusion = looking(forward_axis);
  occlusion.draw({.centre = {0, 30}, .half_m = {15, 5}}, -2, 12);
  EXPECT_TRUE(occlusion.hides(Vec3{0, 5, 80}, Vec3{5}));
  EXPECT_FALSE(occlusion.hides(Vec3{0, 2, 20}, Vec3{2})) << "in front";
  EXPECT_FALSE(occlusion.hides(Vec3{60, 5, 80}, Vec3{5})) << "beside";
  // The line over the wall's top reaches 32 m at the tower's foot.
  const float hidden_to_m = occlusion.hidden_to({.centre = {0, 80}, .half_m = {5, 5}}, 0, 60);
  EXPECT_GT(hidden_to_m, 26);
  EXPECT_LT(hidden_to_m, 32);
}

TEST(Occlusion, HidesNothingFromAViewTooSteepForIt) {
  Occlusion occlusion = looking({0, -1, 0.3f});
  occlusion.draw({.centre = {0, 30}, .half_m = {15, 5}}, -2, 12);
  EXPECT_FALSE(occlusion.hides(Vec3{0, 5, 80}, Vec3{5}));
}

TEST(Occlusion, NeverHidesWhatAnyEyeWithinItsSlackCanSee) {
  Random random{5};
  int hidden = 0;
  for (int scene = 0; scene < 12; ++scene) {
    const Vec2 forward = direction_of(random.spread(pi));
    Occlusion occlusion = looking(at_height(forward, random.spread(0.15f)));
    std::vector<Mass> masses;
    for (int i = 0; i < 40; ++i) {
      const Mass mass{{on_map(random.in_cube(90)), direction_of(random.spread(pi)),
                       random.in_unit_square() * 12.0f + 1.0f},
                      random.chance(0.8f) ? -2 : random.between(0, 10),
                      random.between(11, 40)};
      if (mass.footprint.edge_distance(on_map(eye)) < 2) continue;
      masses.push_back(mass);
      occlusion.draw(mass.footprint, mass.bottom_m, mass.top_m);
    }
    for (int i = 0; i < 300; ++i) {
      const Vec3 local{random.spread(0.9f), random.between(0, 0.4f), 1};
      const Vec3 centre = eye + facing(at_height(forward, 0)) * local * random.between(20, 150);
      if (!occlusion.hides(centre, Vec3{2})) continue;
      ++hidden;
      for (int ray = 0; ray < 6; ++ray) {
        const Vec3 from = eye + normalize(random.in_cube(1)) * Occlusion::slack_m;
        const Vec3 to = centre + glm::sign(random.in_cube(1)) * 2.0f;
        ASSERT_TRUE(
            std::ranges::any_of(masses, [&](const Mass& mass) { return blocks(mass, from, to); }));
      }
    }
  }
  EXPECT_GT(hidden, 1000);
}

}  // namespace
}  // namespace lowbeam
