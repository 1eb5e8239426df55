#pragma once

#include <array>
#include <memory>

#include "render/stage.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// What every shader of the scene may read, in the order of `Renderer::bind_scene`. The last is only
// for the shader that moves the rain. They hold 16 textures, which is all that WebGL2 promises.
inline constexpr std::array computing_slots{
    gpu::Slot::Uniforms,     gpu::Slot::Uniforms, gpu::Slot::Uniforms, gpu::Slot::Shadow,
    gpu::Slot::Texture,      gpu::Slot::Texture,  gpu::Slot::Texels,   gpu::Slot::TextureArray,
    gpu::Slot::TextureArray, gpu::Slot::Texture,  gpu::Slot::Uniforms, gpu::Slot::ShadowArray,
    gpu::Slot::Shadow,       gpu::Slot::Texels,   gpu::Slot::Texture,  gpu::Slot::Texture,
    gpu::Slot::Volume,       gpu::Slot::Texture,  gpu::Slot::Texels,   gpu::Slot::Texture,
    gpu::Slot::Storage};
inline constexpr std::span scene_slots =
    std::span(computing_slots).first<computing_slots.size() - 1>();
// A projection, the leaves and the quad pool.
inline constexpr std::array caster_slots{gpu::Slot::Uniforms, gpu::Slot::TextureArray,
                                         gpu::Slot::Texels};

uint32_t instance_vec4s(Layer layer);

inline constexpr std::array smear_slots{gpu::Slot::Texture};

// The scene's pipelines that are not a layer's.
enum class Effect : uint8_t { AirScatter, AirSum, Smear, MoveRain, Rain };
inline constexpr size_t effect_count = 5;

// The flag of frame.wgsl that suits a world, or none.
std::string_view speciality_of(const World& world, bool is_edited);

// Each is made when it is first asked for, so that the first frame waits for no more than it needs.
class Pipelines {
 public:
  Pipelines(gpu::Device& device, const Tier& tier, const gpu::Targets& scene)
      : device_(&device), tier_(&tier), scene_(scene) {}

  const gpu::Pipeline* of(Layer layer);
  const gpu::Pipeline* of(Effect effect);  // `MoveRain` is null without compute shaders

  // Drops those that were made for another.
  void specialise(std::string_view speciality);
  // Those that most views need.
  void create_common(Flora flora);
  // Every one that the stage could ask for, so that none is made during the drive.
  void create_all(const Stage& stage);

 private:
  gpu::PipelineDesc describe(Layer layer) const;
  gpu::PipelineDesc describe(Effect effect) const;
  std::unique_ptr<gpu::Pipeline> create(gpu::PipelineDesc desc) const;

  gpu::Device* device_;
  const Tier* tier_;
  gpu::Targets scene_;
  std::string_view speciality_;
  std::array<std::unique_ptr<gpu::Pipeline>, layer_count> layers_;
  std::array<std::unique_ptr<gpu::Pipeline>, effect_count> effects_;
};

}  // namespace lowbeam
