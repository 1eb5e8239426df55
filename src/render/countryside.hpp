#pragma once

#include "render/far_land.hpp"
#include "render/grass.hpp"
#include "render/ground.hpp"
#include "render/woods.hpp"

namespace lowbeam {

// Open land: its ground and roads, and all that grows and lives on it. A city has none.
class Countryside {
 public:
  Countryside(gpu::Device& device, const World& world, const Tier& tier, Stage& stage);

  void gather(const Sight& sight, FrameUniforms& frame);
  const gpu::Texture& land_map() const { return tiles_.land_map(); }

 private:
  Tiles tiles_;
  WoodsDrawer woods_;
  GrassDrawer grass_;
  GroundDrawer ground_;
  FarLand far_land_;
};

}  // namespace lowbeam
