#pragma once

#include <array>
#include <memory>

#include "render/stage.hpp"

namespace lowbeam {

// What every shader of the scene may read, in the order of `Renderer::bind_scene`. The last is only
// for the shader that moves the rain.
inline constexpr std::array computing_slots{
    gpu::Slot::Uniforms,     gpu::Slot::Uniforms, gpu::Slot::Uniforms, gpu::Slot::Shadow,
    gpu::Slot::Texture,      gpu::Slot::Texture,  gpu::Slot::Texels,   gpu::Slot::TextureArray,
    gpu::Slot::TextureArray, gpu::Slot::Texture,  gpu::Slot::Uniforms, gpu::Slot::ShadowArray,
    gpu::Slot::Shadow,       gpu::Slot::Texels,   gpu::Slot::Texture,  gpu::Slot::Storage};
inline constexpr std::span scene_slots =
    std::span(computing_slots).first<computing_slots.size() - 1>();
// A projection, and the leaves.
inline constexpr std::array caster_slots{gpu::Slot::Uniforms, gpu::Slot::TextureArray};

uint32_t instance_vec4s(Layer layer);

// All of the scene's, made once.
struct Pipelines {
  Pipelines(gpu::Device& device, const Tier& tier, const gpu::Targets& scene);

  const gpu::Pipeline* of(Layer layer) const { return layers[static_cast<size_t>(layer)].get(); }

  std::unique_ptr<gpu::Pipeline> air_scatter;
  std::unique_ptr<gpu::Pipeline> air_sum;
  std::array<std::unique_ptr<gpu::Pipeline>, layer_count> layers;
  std::unique_ptr<gpu::Pipeline> move_rain;  // null without compute shaders
  std::unique_ptr<gpu::Pipeline> rain;
};

}  // namespace lowbeam
