#include "app/governor.hpp"

#include <gtest/gtest.h>

namespace lowbeam {
namespace {

void run_at(Governor& governor, int fps, int seconds) {
  for (int i = 0; i < fps * seconds; ++i) governor.count_frame(1.0 / fps);
}

std::string_view first_tier_name(const Machine& machine, const gpu::DeviceInfo& gpu = {}) {
  return tiers[first_tier(machine, gpu)].name;
}

TEST(Governor, PhonesStartLowerUnlessTheyReportPlenty) {
  EXPECT_EQ(first_tier_name({true, 2, 8}), "eco");
  EXPECT_EQ(first_tier_name({true, 4, 8}), "low");
  EXPECT_EQ(first_tier_name({true, 0, 4}), "low");
  EXPECT_EQ(first_tier_name({true, 8, 8}), "medium");
  EXPECT_EQ(first_tier_name({false, 4, 4}), "medium");
  EXPECT_EQ(first_tier_name({false, 16, 12}, {.integrated = true}), "medium");
  EXPECT_EQ(first_tier_name({false, 16, 12}), "high");
  EXPECT_EQ(first_tier_name({false, 16, 12}, {.software = true}), "eco");
}

TEST(Governor, ScaleGivesWayBeforeTheTierAndNeitherClimbsBack) {
  Governor governor(2);
  run_at(governor, 55, 30);
  EXPECT_EQ(governor.render_scale(), 1);
  run_at(governor, 40, 30);
  EXPECT_LT(governor.render_scale(), 0.7f);
  EXPECT_EQ(governor.tier(), 2);
  run_at(governor, 26, 4);
  EXPECT_EQ(governor.tier(), 1);
  run_at(governor, 240, 60);
  EXPECT_EQ(governor.tier(), 1);
}

TEST(Governor, OneStallChangesNothing) {
  Governor governor(2);
  run_at(governor, 60, 1);
  governor.count_frame(5);
  run_at(governor, 60, 5);
  EXPECT_EQ(governor.render_scale(), 1);
}

TEST(Governor, KeepsATierThatThePlayerChose) {
  Governor governor(0);
  governor.choose(3, true);
  run_at(governor, 5, 120);
  EXPECT_EQ(governor.tier(), 3);
  governor.choose(3, false);
  run_at(governor, 5, 120);
  EXPECT_EQ(governor.tier(), 0);
}

}  // namespace
}  // namespace lowbeam
