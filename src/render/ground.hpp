#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

// The land and its roads, as patches of one grid that ground.wgsl lifts to the tiles' heights.
class GroundDrawer {
 public:
  explicit GroundDrawer(Stage& stage);

  void gather(const Sight& sight, const Tiles& tiles);

 private:
  Batch* patches_;
};

}  // namespace lowbeam
