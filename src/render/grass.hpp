#pragma once

#include <functional>
#include <optional>

#include "render/stage.hpp"

namespace lowbeam {

inline constexpr float grass_cell_m = 0.45f;
inline constexpr int grass_lattice_cells = 140;

struct Turf {
  float height_m = 0;
  bool is_bare = false;  // and so is all within a few metres
};

// A lattice of tufts that follows the car in whole cells. It is drawn in square patches, each with
// only as many blades as blades.wgsl will grow at its distance.
class GrassDrawer {
 public:
  GrassDrawer(Stage& stage, const Tier& tier, Layer layer);

  void gather(const Sight& sight, const std::function<std::optional<Turf>(Vec2)>& turf_near,
              FrameUniforms& frame);

 private:
  struct Density {
    float blades;
    Batch* patches;
  };

  std::vector<Density> densities_;  // thinnest first
};

}  // namespace lowbeam
