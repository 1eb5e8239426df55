#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "world/cells.hpp"
#include "world/file_parts.hpp"
#include "world/footing.hpp"
#include "worlds.hpp"

// Small worlds on land of any shape.
namespace lowbeam {

// A kilometre square.
inline HeightGrid grid_of(const std::function<float(Vec2)>& height_m, float cell_m) {
  const GridFrame frame{cell_of(Vec2{1000}, cell_m) + 1, Vec2{-500}, Vec2{cell_m}};
  std::vector<float> rows_m;
  for_each_cell(Int2{0}, frame.size - 1, [&](Int2 node) {
    rows_m.push_back(height_m(frame.corner_m + Vec2{node} * cell_m));
  });
  return HeightGrid::from_metres(frame, rows_m);
}

inline RoadSpec road_through(std::vector<Vec2> points, std::vector<Passage> passages = {}) {
  return {.points = std::move(points),
          .profile = default_profile(RoadClass::Street),
          .passages = std::move(passages)};
}

inline WorldFile bare_file(std::vector<RoadSpec> roads,
                           const std::function<float(Vec2)>& height_m = nullptr) {
  WorldFile file{.size_m{1000}, .roads = std::move(roads), .woods = no_woods()};
  if (height_m) file.land.heights = grid_of(height_m, 10);
  return file;
}

// What a wheel finds is the road that is drawn, right across every lane.
inline void expect_footing_matches(const World& world) {
  for (uint32_t i = 0; i < world.roads().samples().size(); ++i) {
    const RoadSample& sample = world.roads().samples()[i];
    for (const float side : {-0.85f, 0.0f, 0.85f}) {
      const Vec2 spot =
          sample.position + sample.left() * (side * world.roads().profile_at(i).half_width_m());
      const float road_m = sample.surface_height(spot);
      ASSERT_NEAR(footing_height(world.ground, at_height(spot, road_m)), road_m, 0.07f)
          << spot.x << ", " << spot.y;
    }
  }
}

}  // namespace lowbeam
