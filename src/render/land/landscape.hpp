#pragma once

#include "render/land/groves.hpp"
#include "render/land/overview.hpp"
#include "render/land/terrain.hpp"
#include "render/woods.hpp"

namespace lowbeam {

// How far an eye is over the hills or the sea. It is zero at any height that a car gives it.
float altitude_of(const World& world, Vec3 eye);

// The ground of a world with land, its water and all that grows on it. StreetDrawer lays its roads.
class Landscape {
 public:
  Landscape(gpu::Device& device, const World& world, const Tier& tier, Stage& stage);

  // With no `changed`, it all has.
  void set_world(const World& world, const std::optional<Rectangle>& changed);
  void gather(Sight& sight, FrameUniforms& frame);
  const gpu::Texture& land_map() const { return *map_; }
  const gpu::Texture& overview() const { return overview_.texture(); }

 private:
  std::unique_ptr<gpu::Texture> map_;
  Overview overview_;
  Terrain terrain_;
  Tiles tiles_;
  WoodsDrawer woods_;
  Groves groves_;
  GrassDrawer grass_;
};

}  // namespace lowbeam
