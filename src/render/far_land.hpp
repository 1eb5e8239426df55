#pragma once

#include "render/tiles.hpp"

namespace lowbeam {

// From 0 to 1, of the thickest woods that the far land can show.
inline float far_woodedness(const WoodsSpec& woods) {
  return saturate(woods.tries_per_hectare * woods.keep_beyond / 80);
}

// The land from where the tiles end out to the horizon: the same ground on a coarse grid, wooded
// with cards that far_trees.wgsl scatters. It costs nothing until the fog lifts.
class FarLand {
 public:
  FarLand(gpu::Device& device, const Ground& ground, const gpu::Texture& land_map, Stage& stage);

  void gather(const Sight& sight);

 private:
  struct Patch {
    Int2 coordinates{INT32_MAX};
    Vec3 centre{0};
    float radius_m = 0;
  };

  void build(Patch& patch, Int2 coordinates);

  gpu::Device* device_;
  const Ground* ground_;
  const gpu::Texture* land_map_;
  std::vector<Patch> ring_;
  Batch* land_;
  Batch* dense_trees_;
  Batch* thin_trees_;
};

}  // namespace lowbeam
