#include <gtest/gtest.h>

#include "mesh/coupe.hpp"
#include "mesh/plants.hpp"
#include "mesh/shell.hpp"

namespace lowbeam {
namespace {

float area_of(const Mesh& mesh) {
  float area = 0;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]].position; };
    area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return area;
}

TEST(Shell, CutsAStripThinnerThanItsCellsAndLosesNothing) {
  const auto make = [] { return Shell({{0, 0, -1}, {1, 1, 1}}, [](Vec3 p) { return p; }); };
  Shell shell = make();
  const Mesh strip = shell.cut({[](const ShellPoint& p) { return 0.31f - p.position.y; },
                                [](const ShellPoint& p) { return p.position.y - 0.32f; },
                                [](const ShellPoint& p) { return -p.position.z; },
                                [](const ShellPoint& p) { return p.position.z - 0.5f; }},
                               {});
  EXPECT_NEAR(area_of(strip), 0.005f, 1e-5f);
  EXPECT_NEAR(area_of(strip) + area_of(shell.cut({}, {})), area_of(make().cut({}, {})), 1e-3f);
}

TEST(Coupe, IsSeparatePiecesTheSizeOfItsHull) {
  const std::vector<CarPiece> pieces = make_coupe(Vec3{1});
  EXPECT_GE(pieces.size(), 21);
  Vec3 reach{0};
  for (const CarPiece& piece : pieces) {
    EXPECT_GT(area_of(piece.mesh), 0.01f) << piece.name;
    for (const Vertex& vertex : piece.mesh.vertices) {
      ASSERT_NEAR(length(vertex.normal), 1, 0.1f) << piece.name;
      if (piece.name != "mirror") reach = glm::max(reach, glm::abs(vertex.position));
    }
  }
  Vec3 hull{0};
  for (const Vec3 point : coupe_shape.hull) hull = glm::max(hull, glm::abs(point));
  EXPECT_LT(distance(reach, hull), 0.12f);
}

TEST(Trees, AreAsThickAsTheirCollidersAtABumpersHeight) {
  for (uint32_t kind = 0; kind < tree_kinds.size(); ++kind) {
    int checked = 0;
    for (const Vertex& vertex : make_tree(kind, Detail::Near).wood.vertices) {
      if (std::abs(vertex.position.y - 0.55f) > 0.01f) continue;
      EXPECT_NEAR(length(on_map(vertex.position)), tree_kinds[kind].radius_m, 0.01f);
      ++checked;
    }
    EXPECT_GT(checked, 0);
  }
}

}  // namespace
}  // namespace lowbeam
