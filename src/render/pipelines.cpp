#include "render/pipelines.hpp"

#include "render/shaders.hpp"

namespace lowbeam {
namespace {

using gpu::Blend;
using gpu::Cull;

constexpr std::array vertex_attributes{gpu::Attribute::Float3, gpu::Attribute::Float3,
                                       gpu::Attribute::Float2, gpu::Attribute::Bytes4,
                                       gpu::Attribute::Bytes4};
static_assert(sizeof(Vertex) == 40);

struct LayerStyle {
  std::string_view shader;
  bool has_vertices;
  uint32_t instance_vec4s;
  Blend blend;
  Cull cull;
};

constexpr std::array<LayerStyle, layer_count> layer_styles{
    {{"caster", true, 3, Blend::Opaque, Cull::Front},
     {"leaf_caster", true, 3, Blend::Opaque, Cull::None},
     {"car", true, 3, Blend::Opaque, Cull::None},
     {"solid", true, 3, Blend::Opaque, Cull::Back},
     {"grass", false, 1, Blend::Opaque, Cull::None},
     {"ground", false, 1, Blend::Opaque, Cull::Back},
     {"contact", false, 2, Blend::Premultiplied, Cull::None},
     {"foliage", true, 3, Blend::Coverage, Cull::None},
     {"far_trees", false, 1, Blend::Coverage, Cull::None},
     {"far_ground", false, 1, Blend::Opaque, Cull::Back},
     {"sky", false, 1, Blend::Opaque, Cull::None},
     {"lettering", true, 3, Blend::Premultiplied, Cull::Back},
     {"glow", false, 2, Blend::Premultiplied, Cull::None}}};

std::unique_ptr<gpu::Pipeline> create_for_layer(gpu::Device& device, Layer layer,
                                                const gpu::Targets& scene) {
  const LayerStyle& style = layer_styles[static_cast<size_t>(layer)];
  gpu::PipelineDesc desc{.shader = shader_named(style.shader),
                         .targets = scene,
                         .slots = scene_slots,
                         .instance_vec4s = style.instance_vec4s,
                         .blend = style.blend,
                         .cull = style.cull,
                         .writes_depth = style.blend != Blend::Premultiplied};
  if (style.has_vertices) desc.attributes = vertex_attributes;
  if (layer == Layer::Caster || layer == Layer::LeafCaster) {
    desc.targets = {.depth = gpu::Format::Depth16};
    desc.slots = caster_slots;
  }
  return device.create_pipeline(desc);
}

}  // namespace

uint32_t instance_vec4s(Layer layer) {
  return layer_styles[static_cast<size_t>(layer)].instance_vec4s;
}

Pipelines::Pipelines(gpu::Device& device, const Tier& tier, const gpu::Targets& scene)
    : air_scatter(device.create_pipeline({shader_named(tier.shafts ? "air_shafts" : "air_cones"),
                                          {gpu::Format::Rgba16Float},
                                          scene_slots})),
      air_sum(device.create_pipeline(
          {shader_named("air_sum"), {gpu::Format::Rgba16Float}, scene_slots})) {
  for (size_t i = 0; i < layer_count; ++i)
    layers[i] = create_for_layer(device, static_cast<Layer>(i), scene);
  const bool computes = device.info().can_compute;
  if (computes)
    move_rain =
        device.create_pipeline({.shader = shader_named("rain_move"), .slots = computing_slots});
  rain = device.create_pipeline({.shader = shader_named(computes ? "rain_moved" : "rain_in_place"),
                                 .targets = scene,
                                 .slots = scene_slots,
                                 .instance_vec4s = computes ? drop_vec4s : 0,
                                 .blend = Blend::Premultiplied,
                                 .writes_depth = false});
}

}  // namespace lowbeam
