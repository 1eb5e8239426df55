#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

// Trees, boulders, undergrowth and reflector posts, each kind one instanced draw.
class WoodsDrawer {
 public:
  explicit WoodsDrawer(Stage& stage);

  void gather(const Sight& sight, const Tiles& tiles);

 private:
  struct TreeBatches {
    Batch* wood = nullptr;
    Batch* needles = nullptr;
  };
  struct TreeLevels {
    TreeBatches near;
    TreeBatches far;
    Batch* shadow = nullptr;
  };
  struct Caster {
    Batch* solid = nullptr;
    Batch* shadow = nullptr;
  };

  static Caster add_caster(Stage& stage, const Mesh& mesh);
  void gather_tree(const Sight& sight, const Placement& tree);
  void gather_boulder(const Sight& sight, const Placement& boulder);
  void gather_plant(const Sight& sight, const Placement& plant);
  void gather_post(const Sight& sight, const Placement& post);

  std::array<Batch*, plant_kinds> plants_{};
  std::array<TreeLevels, tree_kinds.size()> trees_;
  std::array<Caster, boulder_kinds> boulders_;
  Caster posts_;
};

}  // namespace lowbeam
