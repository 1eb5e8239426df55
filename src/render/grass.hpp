#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

inline constexpr float grass_cell_m = 0.45f;
inline constexpr int grass_lattice_cells = 140;

// A lattice of tufts that follows the car in whole cells. It is drawn in square patches, each with
// only as many blades as grass.wgsl will grow at its distance.
class GrassDrawer {
 public:
  GrassDrawer(Stage& stage, const Tier& tier, const RoadStyle& roads);

  void gather(const Sight& sight, const Tiles& tiles, FrameUniforms& frame);

 private:
  struct Density {
    float blades;
    Batch* patches;
  };

  std::vector<Density> densities_;  // thinnest first
  float shoulder_m_;
};

}  // namespace lowbeam
