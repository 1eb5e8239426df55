#pragma once

#include "mesh/mesh.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// The pictures on foliage cards. Each grows from the middle of v = 0 toward v = 1.
// The forest's come first, then its trees' portraits, and then the same for a world with land.
enum class Leaf : uint8_t {
  PineTuft = 0,
  SpruceBough = 1,
  FernFrond = 2,
  LeafySprig = 3,
  Cluster = 4 + forest_tree_kinds,
  FineCluster = Cluster + 1,
  PalmFrond = Cluster + 2,
  Blossom = Cluster + 3
};
constexpr uint32_t portrait_layer(uint32_t kind) {
  return kind + (kind < forest_tree_kinds ? 4 : 8);
}

// As a card's `Skin::detail`: its normals are those of the crown that it is part of.
inline constexpr uint8_t rounded_foliage = 255;

// A far tree has the outline of the near one, with fewer sides and twigs.
enum class Detail : uint8_t { Near, Far };

struct TreeMesh {
  Mesh wood;
  Mesh needles;  // two-sided cards
};

TreeMesh make_tree(uint32_t kind, Detail detail);
Vec3 leaf_colour(uint32_t kind);
// A far tree is one card that faces +z, with the tree's own portrait on it.
inline constexpr float portrait_width_m = 11;
inline constexpr float portrait_headroom_m = 1.5f;
Mesh make_tree_card(uint32_t kind);

Mesh make_plant(PlantKind kind);  // two-sided cards

}  // namespace lowbeam
