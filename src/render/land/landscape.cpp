#include "render/land/landscape.hpp"

namespace lowbeam {

float altitude_of(const World& world, Vec3 eye) {
  constexpr float driving_m = 20;
  const float floor_m = std::max(world.ground.hill_height(on_map(eye)),
                                 world.file.water.level_m.value_or(no_water_m));
  return std::max(0.0f, eye.y - floor_m - driving_m);
}

Landscape::Landscape(gpu::Device& device, const World& world, const Tier& tier, Stage& stage)
    : map_(device.create_texture({.size = {terrain_map_side, terrain_map_side + grove_rows},
                                  .format = gpu::Format::Rgba32Float,
                                  .sampling = gpu::Sampling::Texels})),
      overview_(device),
      terrain_(device, *map_, tier, stage),
      tiles_(device, world),
      woods_(stage, Flora::Land),
      groves_(device, *map_, stage),
      grass_(stage, tier, Layer::Meadow) {
  set_world(world, std::nullopt);
}

void Landscape::set_world(const World& world, const std::optional<Rectangle>& changed) {
  overview_.set_world(world, changed);
  terrain_.set_world(world, changed);
  tiles_.set_world(world, changed);
  groves_.set_world(world, changed);
}

void Landscape::gather(Sight& sight, FrameUniforms& frame) {
  constexpr float highest_over_grass_m = 25;
  overview_.update(frame);
  terrain_.gather(sight, frame);
  groves_.gather(sight, frame);
  if (sight.altitude_m > sight.tier->woods_m) return;
  tiles_.update(sight);
  woods_.gather(sight, tiles_);
  if (sight.altitude_m < highest_over_grass_m) {
    grass_.gather(sight, [this](Vec2 spot) { return terrain_.turf_near(spot); }, frame);
  }
}

}  // namespace lowbeam
