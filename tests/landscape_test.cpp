#include <gtest/gtest.h>

#include "core/noise.hpp"
#include "null_device.hpp"
#include "render/land/daylight.hpp"
#include "render/land/terrain_patch.hpp"
#include "studio.hpp"
#include "world/city/built.hpp"

namespace lowbeam {
namespace {

Snapshot at_noon(const World& world, Vec3 eye, Vec3 target, double time_s = 0) {
  Snapshot moment = view_from(eye, target);
  moment.time_s = time_s;
  moment.car.pose.position = {0, -1000, 0};
  moment.weather = look_of(weather_at_start({.hour = 12}, 1), world.file.sky, 0);
  return moment;
}

// Bare of trees, with a short road at the origin, and heights from `height_at(spot)`.
WorldFile shaped(const auto& height_at, float sea_m) {
  constexpr int side = 257;
  WorldFile file = strip().file;
  file.roads[0].points = {{0, -40}, {0, 40}};
  file.spawn.at_m = 40;
  file.size_m = Vec2{2048};
  const GridFrame frame{.size = Int2{side}, .corner_m = Vec2{-1024}, .cell_m = Vec2{8}};
  std::vector<float> rows_m;
  for_each_cell(Int2{0}, Int2{side - 1},
                [&](Int2 node) { rows_m.push_back(height_at(Vec2{node - side / 2} * 8.0f)); });
  file.land.heights = HeightGrid::from_metres(frame, rows_m);
  file.water.level_m = sea_m;
  return file;
}

// A beach at x = 100, which falls one in ten to the sea.
WorldFile beach() {
  return shaped([](Vec2 spot) { return std::clamp((100 - spot.x) / 10, -30.0f, 6.0f); }, 0);
}

float drawn_height(const TerrainPatch& patch, const PatchId& id, Vec2 spot) {
  const Vec2 within = glm::fract(spot / id.cell_m());
  const Int2 low = cell_of(spot, id.cell_m()) - id.coordinates * terrain_patch_cells;
  const auto at = [&](Int2 step) {
    return patch.shape[(low.y + step.y) * terrain_patch_side + low.x + step.x].x;
  };
  const float most = std::max(within.x, within.y);
  const float least = std::min(within.x, within.y);
  return at({0, 0}) * (1 - most) + at({1, 1}) * least +
         at(within.x > within.y ? Int2{1, 0} : Int2{0, 1}) * (most - least);
}

PatchId patch_over(Vec2 spot, int level) {
  return {cell_of(spot, PatchId{.level = level}.side_m()), level};
}

TEST(Terrain, NeighboursShareTheirBordersToTheBit) {
  const RoadGraph& roads = coast().roads();
  for (size_t i = 0; i < roads.samples().size(); i += 211) {
    const PatchId id = patch_over(roads.samples()[i].position, static_cast<int>(i % 6));
    const TerrainPatch patch = make_terrain_patch(coast(), id);
    const TerrainPatch east = make_terrain_patch(coast(), {id.coordinates + Int2{1, 0}, id.level});
    const TerrainPatch south = make_terrain_patch(coast(), {id.coordinates + Int2{0, 1}, id.level});
    for (size_t k = 0; k < terrain_patch_side; ++k) {
      const size_t row = k * terrain_patch_side;
      ASSERT_EQ(patch.shape[row + terrain_patch_cells], east.shape[row]) << i;
      ASSERT_EQ(patch.shape[patch.shape.size() - terrain_patch_side + k], south.shape[k]) << i;
    }
  }
}

TEST(Terrain, NeverBuriesARoadNorLeavesItHanging) {
  const RoadGraph& roads = coast().roads();
  for (uint32_t i = 0; i < roads.samples().size(); i += 37) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.level != Level::Ground) continue;
    const float side = static_cast<float>(i % 3) - 1;
    const Vec2 spot =
        sample.position + sample.left() * (side * 0.9f * roads.profile_at(i).half_width_m());
    for (const int level : {0, 2, 4}) {
      const PatchId id = patch_over(spot, level);
      const float under_m =
          sample.surface_height(spot) - drawn_height(make_terrain_patch(coast(), id), id, spot);
      EXPECT_GT(under_m, -0.01f * id.cell_m() * static_cast<float>(level))
          << i << " at level " << level;
      if (level == 0) EXPECT_LT(under_m, 1.2f) << i;  // as deep as any road's wall goes
    }
  }
}

TEST(Flora, KeepsOffWaterRoadsAndWalls) {
  const World& world = coast();
  std::array<int, tree_kinds.size()> counts{};
  for_each_cell({-12, -4}, {6, 11}, [&](Int2 tile) {
    for (const Scattered& tree : scatter_trees(world, tile)) {
      const Vec2 spot = on_map(tree.position);
      const GroundPoint ground = world.ground.at(spot);
      ASSERT_EQ(cell_of(spot, tile_m), tile);
      ASSERT_LT(ground.depth_m(), 0);
      ASSERT_GT(ground.asphalt_edge_m, 2);
      ASSERT_GT(distance_to_building(world, spot, 3), 2);
      ASSERT_NEAR(tree.position.y, ground.height_m, 0.3f);
      ++counts[tree.kind];
    }
  });
  for (size_t kind = forest_tree_kinds; kind < counts.size(); ++kind)
    EXPECT_GT(counts[kind], 10) << kind;
}

TEST(Daylight, RunsFromPaleDawnThroughWhiteNoonToOrangeAndBlue) {
  const auto warmth = [](Vec3 colour) { return colour.r / colour.b; };
  EXPECT_NEAR(warmth(daylight_at(0.9f, 0.5f).sun), 1, 0.25f);
  EXPECT_GT(warmth(daylight_at(0.12f, 0).sun), 4);
  EXPECT_LT(warmth(daylight_at(0.12f, 1).sun), warmth(daylight_at(0.12f, 0).sun) / 2);
  EXPECT_LT(warmth(daylight_at(-0.08f, 0).sky_light), 0.4f);
}

TEST(Landscape, TakesAnEditWithNoNewPipelines) {
  NullDevice device;
  const World world = build_world(beach());
  Renderer renderer(device, world, built_in_car().make_model(), tiers[0]);
  renderer.resize(photo_size, 1);
  const Snapshot moment = at_noon(world, {0, 9, 0}, {100, 0, 50});
  for (int frame = 0; frame < 3; ++frame) renderer.draw(moment);
  const int pipelines = device.counters().pipelines;
  const World edited = build_world(world.file);
  renderer.set_world(edited, Rectangle{.half_m = Vec2{30}});
  renderer.draw(moment);
  EXPECT_EQ(device.counters().pipelines, pipelines);
  const int made = device.resources_made;
  for (int frame = 0; frame < 20; ++frame) renderer.draw(moment);
  EXPECT_EQ(device.resources_made, made);
}

// The pictures share one renderer, since its shaders take longer than all of them.
class LandPictures {
 public:
  LandPictures() : studio_(build_world(beach()), tiers[0]) {}

  void check_water() {
    const Photo photo = shoot({150, 130, 1}, {150, 0, 0});
    const Vec3 sand = photo.colour_at({93, 0.7f, 0}, 2);
    const Vec3 shallows = photo.colour_at({118, 0, 0}, 4);
    const Vec3 deep = photo.colour_at({250, 0, 0}, 4);
    EXPECT_GT(sand.r, sand.b + 15);
    EXPECT_GT(shallows.g, shallows.r + 30);
    EXPECT_GT(shallows.g, deep.g + 40);
    EXPECT_GT(deep.b, deep.g + 25);
    const Photo surf = shoot({104, 14, 1}, {104, 0, 0});
    EXPECT_GT(surf.pixels_unlike(shoot({104, 14, 1}, {104, 0, 0}, 3), 70), 1500);
  }

  void check_edit() {
    const Vec3 eye{-60, 70, 150};
    const Vec3 target{-60, 6, 40};
    const Photo before = shoot(eye, target);
    WorldFile file = beach();
    file.land.sculpt = HeightGrid::for_sculpting(file.size_m);
    const GridFrame& frame = file.land.sculpt.frame();
    const Int2 middle{(on_map(target) - frame.corner_m) / frame.cell_m};
    for_each_cell(middle - 4, middle + 4,
                  [&](Int2 node) { file.land.sculpt.set_height(node, 15); });
    show(std::move(file), Rectangle{.centre = on_map(target), .half_m = Vec2{28}});
    const Photo after = shoot(eye, target);
    EXPECT_GT(after.pixels_unlike(before, 20), 1500);
    studio_.renderer().set_world(*shown_);
    EXPECT_EQ(after.pixels_unlike(shoot(eye, target), 6), 0);
  }

  // Through a crack the sky would show, far bluer and brighter than any ground.
  void check_for_cracks() {
    show(shaped(
        [](Vec2 spot) { return 200 + 90 * noise(1, spot / 310.0f) + 9 * noise(2, spot / 27.0f); },
        -100));
    for (const float height_m : {45.0f, 110.0f, 260.0f, 700.0f, 1500.0f}) {
      const Vec2 spot = direction_of(height_m) * 300.0f;
      const Vec3 eye = at_height(spot, shown_->ground.height(spot) + height_m);
      const Photo photo =
          shoot(eye, eye + at_height(direction_of(height_m * 3), height_m < 200 ? -1.1f : -2.5f));
      int sky = 0;
      for_each_cell(Int2{0}, photo_size - 1, [&](Int2 at) {
        sky += photo.pixel(at).b > 195 && photo.pixel(at).b > photo.pixel(at).r + 12 ? 1 : 0;
      });
      EXPECT_EQ(sky, 0) << height_m;
    }
  }

 private:
  Photo shoot(Vec3 eye, Vec3 target, double time_s = 0) {
    return studio_.shoot(at_noon(studio_.world(), eye, target, time_s));
  }

  void show(WorldFile file, const std::optional<Rectangle>& changed = {}) {
    shown_ = std::make_unique<World>(build_world(std::move(file)));
    studio_.renderer().set_world(*shown_, changed);
  }

  Studio studio_;
  std::unique_ptr<World> shown_;
};

TEST(Landscape, ShowsClearWaterAndEditsButNoCracks) {
  LandPictures pictures;
  pictures.check_water();
  pictures.check_edit();
  pictures.check_for_cracks();
}

}  // namespace
}  // namespace lowbeam
