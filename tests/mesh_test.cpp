#include <gtest/gtest.h>

#include "mesh/plants.hpp"

namespace lowbeam {
namespace {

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
