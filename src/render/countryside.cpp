#include "render/countryside.hpp"

#include "render/wildlife.hpp"

namespace lowbeam {

Countryside::Countryside(gpu::Device& device, const World& world, const Tier& tier, Stage& stage)
    : tiles_(device, world),
      woods_(stage, Flora::Forest),
      grass_(stage, tier, Layer::Grass),
      ground_(stage),
      far_land_(device, world.ground, tiles_.land_map(), stage) {}

void Countryside::gather(const Sight& sight, FrameUniforms& frame) {
  tiles_.update(sight);
  far_land_.gather(sight);
  woods_.gather(sight, tiles_);
  grass_.gather(sight, [this](Vec2 spot) { return tiles_.turf_near(spot); }, frame);
  ground_.gather(sight, tiles_);
  gather_wildlife(sight, tiles_);
}

}  // namespace lowbeam
