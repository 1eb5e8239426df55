#include <gmock/gmock.h>

#include "core/error.hpp"
#include "import/kit_models.hpp"
#include "mesh/city/dressing.hpp"
#include "mesh/city/kit_meshes.hpp"
#include "worlds.hpp"

namespace lowbeam {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Copies of one red triangle, in a folder with their buffer.
ReadBeside folder_with_triangles(size_t triangles) {
  std::vector<Vec3> corners;
  for (size_t i = 0; i < triangles; ++i) {
    corners.insert(corners.end(), {{0, 0, 0}, {40, 0, 10}, {0, 20, 0}});
  }
  const std::string buffer(reinterpret_cast<const char*>(corners.data()),
                           corners.size() * sizeof(Vec3));
  const std::string gltf = std::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
          "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
          "materials": [{{"pbrMetallicRoughness": {{"baseColorFactor": [1, 0, 0, 1]}}}}],
          "accessors": [{{"bufferView": 0, "count": {0}, "type": "VEC3", "componentType": 5126}}],
          "bufferViews": [{{"buffer": 0, "byteLength": {1}}}],
          "buffers": [{{"uri": "piece.bin", "byteLength": {1}}}]}})",
      corners.size(), buffer.size());
  return [=](std::string_view name) {
    if (name == "kit/piece.gltf") return std::string(gltf);
    if (name == "kit/piece.bin") return std::string(buffer);
    throw InputError("{} is missing", name);
  };
}

World town_with(std::string_view pieces, const ReadBeside& folder) {
  World world = world_from(std::format(
      R"({{"version": 1, "size_m": [300, 300], "roads": [{{"class": "street", "points": [[0, -100], [0, 100]]}}],
          "city": {{"pieces": [{}], "districts": [{{"name": "A", "style": "neon",
                    "outline": [[[-90, -90], [90, -90], [90, 90], [-90, 90]]]}}]}}}})",
      pieces));
  load_kit_models(world.file.city, folder);
  return world;
}

TEST(Kit, AModelTakesThePlaceAndTheSizeOfThePieceItReplaces) {
  const World world = town_with(R"({"replaces": "Water Tank", "file": "kit/piece.gltf"})",
                                folder_with_triangles(1));
  const Mesh tank = make_kit(world.file.city)[static_cast<size_t>(KitPiece::WaterTank)];
  ASSERT_EQ(tank.indices.size(), 6) << "a triangle and its back";
  EXPECT_THAT(tank.vertices[0].skin.colour, testing::ElementsAre(255, 0, 0));
  const PieceBounds built_in = bounds_of(make_piece(KitPiece::WaterTank));
  EXPECT_LT(distance(bounds_of(tank).half_m, built_in.half_m), 0.01f);
  EXPECT_LT(distance(bounds_of(tank).centre, built_in.centre), 0.01f);
}

TEST(Kit, ModelsOfBuildingsFillEachBuildingsMasses) {
  const World world =
      town_with(R"({"replaces": "building", "file": "kit/piece.gltf"})", folder_with_triangles(1));
  ASSERT_FALSE(world.city.buildings().empty());
  for (const Building& building : world.city.buildings()) {
    Dressing dressing;
    dress_shell(world, building, dressing);
    float volume_m3 = 0;
    for (const PlacedPiece& piece : dressing.pieces) {
      volume_m3 += piece.scale.x * piece.scale.y * piece.scale.z;
    }
    for (const Mass& mass : masses_of(building)) {
      volume_m3 -=
          4 * mass.footprint.half_m.x * mass.footprint.half_m.y * (mass.top_m - mass.bottom_m);
    }
    EXPECT_NEAR(volume_m3, 0, 0.1f);
    EXPECT_TRUE(dressing.panels.empty());
  }
}

TEST(Kit, RefusalsNameThePieceAndTheCause) {
  const auto refuses = [](std::string_view pieces, size_t triangles, const char* cause) {
    EXPECT_THAT(
        [&] { town_with(pieces, folder_with_triangles(triangles)); },
        ThrowsMessage<InputError>(testing::AllOf(HasSubstr("city.pieces["), HasSubstr(cause))));
  };
  const std::string drum = R"({"replaces": "drum", "file": "kit/piece.gltf"})";
  refuses(R"({"replaces": "gargoyle", "file": "kit/piece.gltf"})", 1, "water tank");
  refuses(R"({"replaces": "drum", "file": "drum.glb"})", 1, "drum.glb is missing");
  refuses(drum, max_piece_triangles + 1, "5001 triangles");
  refuses(drum + "," + drum, 1, "at most 1");
}

}  // namespace
}  // namespace lowbeam
