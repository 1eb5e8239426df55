#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

// Beyond this a tree is one card. In the open they are seen whole, so they keep their meshes
// longer.
inline float tree_card_m(const Sight& sight, bool on_land = true) {
  return sight.tier->tree_card_m * std::sqrt(sight.detail) * (on_land ? 1.35f : 1);
}

// Trees, boulders, undergrowth and reflector posts, each kind one instanced draw.
class WoodsDrawer {
 public:
  WoodsDrawer(Stage& stage, Flora flora);

  void gather(const Sight& sight, const Tiles& tiles);

 private:
  struct TreeBatches {
    Batch* wood = nullptr;
    Batch* needles = nullptr;
  };
  struct TreeLevels {
    TreeBatches near;
    TreeBatches far;
    TreeBatches in_sun;
    Batch* in_beams = nullptr;
    Batch* card = nullptr;
    Batch* mirrored = nullptr;
  };
  struct Caster {
    Batch* solid = nullptr;
    Batch* in_beams = nullptr;
    Batch* in_sun = nullptr;
  };

  static Caster add_caster(Stage& stage, const Mesh& mesh, Seen seen = Seen::ByEye);
  void gather_tree_shadows(const Sight& sight, const Placement& tree, float distance_m);
  void gather_tree(const Sight& sight, const Placement& tree);
  void gather_boulder(const Sight& sight, const Placement& boulder);
  void gather_plant(const Sight& sight, const Placement& plant);
  void gather_post(const Sight& sight, const Placement& post) const;

  bool draws_cards_;  // on land, Groves does
  std::array<Batch*, plant_kinds> plants_{};
  std::array<TreeLevels, tree_kinds.size()> trees_;
  std::array<Caster, boulder_kinds> boulders_;
  Caster posts_;
};

}  // namespace lowbeam
