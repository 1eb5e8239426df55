#pragma once

#include <format>

#include <gtest/gtest.h>

#include "world/survey.hpp"

// What must hold of every city that the import makes.
namespace lowbeam {

inline std::string place_of(Vec2 point) {
  return std::format("at ({:.0f}, {:.0f})", point.x, point.y);
}

inline void expect_sound_junctions(const RoadGraph& roads) {
  for (const Junction& junction : roads.junctions()) {
    EXPECT_LE(junction.arms.size(), 4) << place_of(junction.position);
    for (size_t i = 0; i < junction.arms.size() && !junction.merge; ++i) {
      const Arm& next = junction.arms[(i + 1) % junction.arms.size()];
      EXPECT_LT(dot(junction.arms[i].heading, next.heading), exact::cos(40 * degree))
          << place_of(junction.position);
    }
  }
  for (const Link& link : roads.links()) {
    EXPECT_GT(link.to.mouth_m - link.from.mouth_m, 8)
        << place_of(roads.at({link.road, link.from.at_m}).position);
  }
}

inline void expect_sound_roads(const World& world) {
  const Survey survey = survey_world(world);
  EXPECT_EQ(survey.connected_share, 1);
  EXPECT_EQ(survey.dead_ends, 0);
  EXPECT_LT(survey.steepest_grade, 0.085f);
  EXPECT_GE(survey.least_headroom_m.value_or(headroom_m), headroom_m);
  expect_sound_junctions(world.roads());
  for (const RoadSample& sample : world.roads().samples()) {
    const bool fast = world.roads().roads()[sample.road].profile.kind == RoadClass::Expressway;
    ASSERT_LT(std::abs(sample.curvature), fast ? 1 / 60.0f : 1 / 8.0f) << place_of(sample.position);
    if (!world.ground.zones().water.contains(sample.position)) continue;
    ASSERT_TRUE(sample.level == Level::Deck ||
                sample.height_m + headroom_m + deck_depth_m < sea_bed_m)
        << place_of(sample.position);
  }
}

inline void expect_buildings_clear(const World& world) {
  const RoadGraph& roads = world.roads();
  for (const Building& building : world.city.buildings()) {
    const Rectangle& lot = building.footprint;
    ASSERT_LT(length(lot.half_m), building_reach_m);
    roads.for_each_near(
        lot.centre, length(lot.half_m) + roads.widest_m() + 2, [&](uint32_t i, float) {
          const RoadSample& sample = roads.samples()[i];
          if (sample.level == Level::Tunnel) return;
          EXPECT_GT(lot.edge_distance(sample.position), roads.profile_at(i).half_width_m() + 2)
              << place_of(lot.centre);
        });
    for_each_cell(Int2{-2}, Int2{2}, [&](Int2 at) {
      const Vec2 local = lot.half_m * Vec2{at} / 2.0f;
      const Vec2 spot = lot.centre + left_of(lot.forward) * local.x + lot.forward * local.y;
      EXPECT_FALSE(world.ground.zones().water.contains(spot)) << place_of(spot);
    });
  }
}

}  // namespace lowbeam
