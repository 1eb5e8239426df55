#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/stage.hpp"
#include "world/world.hpp"

namespace lowbeam {

// The whole map in one small, smooth picture, for what depends on the lie of the land far round a
// spot: the shade of hills, and how damp and how built up it is. overview.wgsl reads it.
class Overview {
 public:
  explicit Overview(gpu::Device& device);

  // With no `changed`, it all has.
  void set_world(const World& world, std::optional<Rectangle> changed);
  // Casts the shade again when the sun or moon has moved on, and warms the shade in a town.
  void update(FrameUniforms& frame);
  const gpu::Texture& texture() const { return *texture_; }

 private:
  struct Texel {
    float shade_m = 0;  // hills hide the key light from whatever is lower
    float height_m = 0;
    float hollowness = 0;  // from -1 on a ridge to 1 in a valley
    float town = 0;        // from 0 to 1
  };

  Texel& at(Int2 texel);
  float town_at(Vec2 spot);
  void measure_hollows();
  void cast_shade(Vec3 to_light);

  gpu::Device* device_;
  std::unique_ptr<gpu::Texture> texture_;
  float cell_m_ = 0;
  std::vector<Texel> texels_;
  std::vector<uint32_t> halves_;
  Vec3 to_light_{0};
};

}  // namespace lowbeam
