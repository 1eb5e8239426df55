#include <gtest/gtest.h>

#include "core/noise.hpp"

namespace lowbeam {
namespace {

TEST(Exact, AgreesWithLibm) {
  Random random{1};
  for (int i = 0; i < 20'000; ++i) {
    const float x = random.spread(40);
    const float y = random.spread(40);
    const float unit = random.spread(1);
    const float positive = std::exp(x);
    ASSERT_NEAR(exact::sin(x), std::sin(x), 2e-7f) << x;
    ASSERT_NEAR(exact::cos(x), std::cos(x), 2e-7f) << x;
    ASSERT_FLOAT_EQ(exact::tan(unit), std::tan(unit));
    ASSERT_FLOAT_EQ(exact::asin(unit), std::asin(unit));
    ASSERT_FLOAT_EQ(exact::acos(unit), std::acos(unit));
    ASSERT_FLOAT_EQ(exact::atan2(y, x), std::atan2(y, x));
    ASSERT_FLOAT_EQ(exact::exp(x), std::exp(x));
    ASSERT_FLOAT_EQ(exact::log(positive), std::log(positive));
    ASSERT_FLOAT_EQ(exact::pow(positive, unit), std::pow(positive, unit));
  }
  EXPECT_EQ(exact::atan2(0, 0), 0);
  EXPECT_EQ(exact::pow(0, 2), 0);
  EXPECT_EQ(exact::exp(-1000), 0);
}

TEST(Noise, RepeatsWithItsPeriodAndOtherwiseVaries) {
  const Vec2 point{0.25f, -1.5f};
  EXPECT_EQ(noise(1, point, {4, 8}), noise(1, point + Vec2{4, -8}, {4, 8}));
  EXPECT_NE(noise(1, point), noise(1, point + Vec2{4, -8}));
  EXPECT_NE(noise(1, point), noise(2, point));
}

TEST(Rectangle, OverlapsOnlyWhereTheTurnedShapesMeet) {
  const Rectangle square{.half_m = {1, 1}};
  const auto diamond_at = [](float offset) {
    return Rectangle{Vec2{offset}, direction_of(pi / 4), {1, 1}};
  };
  EXPECT_TRUE(square.overlaps(diamond_at(1.6f)));
  EXPECT_FALSE(square.overlaps(diamond_at(1.8f)));
  EXPECT_FLOAT_EQ(square.edge_distance({4, 5}), 5);
  EXPECT_FLOAT_EQ(square.edge_distance({0.75f, 0}), -0.25f);
}

}  // namespace
}  // namespace lowbeam
