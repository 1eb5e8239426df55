#pragma once

#include "mesh/mesh.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// The pictures on foliage cards. Each grows from the middle of v = 0 toward v = 1.
enum class Leaf : uint8_t { PineTuft, SpruceBough, FernFrond, LeafySprig };
inline constexpr uint32_t leaf_kinds = 4;

// A far tree has the outline of the near one, with fewer sides and twigs.
enum class Detail : uint8_t { Near, Far };

struct TreeMesh {
  Mesh wood;
  Mesh needles;  // two-sided cards
};

TreeMesh make_tree(uint32_t kind, Detail detail);
Mesh make_plant(PlantKind kind);  // two-sided cards

}  // namespace lowbeam
