#pragma once

#include "render/draw_lists.hpp"
#include "render/uniform_buffer.hpp"

namespace lowbeam {

inline int cascade_px_on(const gpu::Device& device, const Tier& tier) {
  return std::min(tier.cascade_px, device.info().max_texture_px);
}

// The shadow maps, and the map of what rain lands on.
class DepthMaps {
 public:
  DepthMaps(gpu::Device& device, const Tier& tier);

  void bind(gpu::Device& device, const UniformBuffer& uniforms, const gpu::Texture& leaves,
            const gpu::Texture& quads);
  void add_passes(const Plan& plan, const DrawLists& lists, std::vector<gpu::Pass>& passes);

  const gpu::Texture& beams() const { return *beams_; }
  const gpu::Texture& cascades() const { return *cascades_; }
  const gpu::Texture& car_shadow() const { return *car_shadow_; }
  const gpu::Texture& cover() const { return *cover_; }

 private:
  Int2 beam_px_;
  std::unique_ptr<gpu::Texture> beams_;  // side by side
  std::unique_ptr<gpu::Texture> cascades_;
  std::unique_ptr<gpu::Texture> car_shadow_;
  std::unique_ptr<gpu::Texture> cover_;
  std::array<std::unique_ptr<gpu::Bindings>, depth_map_count> bindings_;
  std::array<std::vector<gpu::Draw>, depth_map_count> draws_;
};

}  // namespace lowbeam
