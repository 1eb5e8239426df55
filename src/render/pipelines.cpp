#include "render/pipelines.hpp"

#include <utility>

#include "render/shaders.hpp"
#include "world/city/built.hpp"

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
     {"built_caster", false, 1, Blend::Opaque, Cull::None},
     {"proxy", false, 3, Blend::Opaque, Cull::Front},
     {"car", true, 3, Blend::Opaque, Cull::None},
     {"traffic", true, 6, Blend::Opaque, Cull::None},
     {"people", true, 3, Blend::Opaque, Cull::None},
     {"solid", true, 3, Blend::Opaque, Cull::Back},
     {"fixture", false, 4, Blend::Opaque, Cull::Back},
     {"piece", true, 3, Blend::Opaque, Cull::Back},
     {"facade", false, 5, Blend::Opaque, Cull::Back},
     {"built", false, 1, Blend::Opaque, Cull::Back},
     {"street", false, 1, Blend::Opaque, Cull::Back},
     {"grass", false, 1, Blend::Opaque, Cull::None},
     {"meadow", false, 1, Blend::Opaque, Cull::None},
     {"ground", false, 1, Blend::Opaque, Cull::Back},
     {"terrain", false, 1, Blend::Opaque, Cull::Back},
     {"contact", false, 3, Blend::Premultiplied, Cull::None},
     {"foliage", true, 3, Blend::Opaque, Cull::None},
     {"far_trees", false, 1, Blend::Opaque, Cull::None},
     {"groves", false, 1, Blend::Opaque, Cull::None},
     {"far_ground", false, 1, Blend::Opaque, Cull::Back},
     {"sky", false, 1, Blend::Opaque, Cull::None},
     {"water", false, 1, Blend::Premultiplied, Cull::Back},
     {"openwork", false, 1, Blend::Premultiplied, Cull::None},
     {"lettering", true, 3, Blend::Premultiplied, Cull::Back},
     {"wire", false, 4, Blend::Premultiplied, Cull::None},
     {"sign", false, 5, Blend::Premultiplied, Cull::None},
     {"steam", false, 1, Blend::Premultiplied, Cull::None},
     {"glazing", true, 3, Blend::Premultiplied, Cull::None},
     {"traces", false, 4, Blend::Premultiplied, Cull::None},
     {"marker", true, 3, Blend::Premultiplied, Cull::None},
     {"glow", false, 2, Blend::Premultiplied, Cull::None}}};

}  // namespace

gpu::PipelineDesc Pipelines::describe(Layer layer) const {
  const LayerStyle& style = layer_styles[static_cast<size_t>(layer)];
  gpu::PipelineDesc desc{.shader = shader_named(style.shader),
                         .targets = scene_,
                         .slots = scene_slots,
                         .instance_vec4s = style.instance_vec4s,
                         .blend = style.blend,
                         .cull = style.cull,
                         .writes_depth = style.blend != Blend::Premultiplied};
  if (style.has_vertices) desc.attributes = vertex_attributes;
  if (layer <= Layer::Proxy) {
    desc.targets = {.depth = gpu::Format::Depth16};
    desc.slots = caster_slots;
  }
  return desc;
}

gpu::PipelineDesc Pipelines::describe(Effect effect) const {
  const bool computes = device_->info().can_compute;
  switch (effect) {
    case Effect::AirScatter:
      return {shader_named(tier_->shafts ? "air_shafts" : "air_cones"),
              {gpu::Format::Rgba16Float},
              scene_slots};
    case Effect::AirSum:
      return {shader_named("air_sum"), {gpu::Format::Rgba16Float}, scene_slots};
    case Effect::Smear:
      return {shader_named("smear"), {scene_.colour}, smear_slots};
    case Effect::MoveRain:
      return {.shader = shader_named("rain_move"), .slots = computing_slots};
    case Effect::Rain:
      break;
  }
  return {.shader = shader_named(computes ? "rain_moved" : "rain_in_place"),
          .targets = scene_,
          .slots = scene_slots,
          .instance_vec4s = computes ? drop_vec4s : 0,
          .blend = Blend::Premultiplied,
          .writes_depth = false};
}

uint32_t instance_vec4s(Layer layer) {
  return layer_styles[static_cast<size_t>(layer)].instance_vec4s;
}

std::string_view speciality_of(const World& world, bool is_edited) {
  if (world.has_land()) return {};
  if (world.has_city()) return "IS_FLAT_CITY";
  // Any edit to a forest may build on it, and could not wait for every pipeline to be made again.
  return world.built->entries().empty() && !is_edited ? "IS_BARE_FOREST" : "";
}

void Pipelines::specialise(std::string_view speciality) {
  if (std::exchange(speciality_, speciality) == speciality) return;
  layers_ = {};
  effects_ = {};
}

std::unique_ptr<gpu::Pipeline> Pipelines::create(gpu::PipelineDesc desc) const {
  desc.switched_on = speciality_;
  return device_->create_pipeline(desc);
}

const gpu::Pipeline* Pipelines::of(Layer layer) {
  auto& pipeline = layers_[static_cast<size_t>(layer)];
  if (!pipeline) pipeline = create(describe(layer));
  return pipeline.get();
}

const gpu::Pipeline* Pipelines::of(Effect effect) {
  auto& pipeline = effects_[static_cast<size_t>(effect)];
  if (!pipeline && (effect != Effect::MoveRain || device_->info().can_compute)) {
    pipeline = create(describe(effect));
  }
  return pipeline.get();
}

void Pipelines::create_common(Flora flora) {
  const auto create_each = [this](std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) of(layer);
  };
  // The slowest to compile go first.
  if (flora == Flora::Streets) {
    create_each({Layer::Facade, Layer::Street, Layer::Piece, Layer::Fixture, Layer::Sign,
                 Layer::Traffic, Layer::People, Layer::Wire, Layer::Proxy});
  } else if (flora == Flora::Land) {
    create_each({Layer::Terrain, Layer::Street, Layer::Fixture, Layer::Solid, Layer::Foliage});
  } else {
    create_each({Layer::Ground, Layer::Grass, Layer::Solid, Layer::Foliage});
  }
  of(Effect::MoveRain);
  create_each({Layer::Caster, Layer::Car, Layer::Glazing, Layer::Sky, Layer::Contact, Layer::Glow});
  of(Effect::AirScatter);
  of(Effect::AirSum);
  of(Effect::Rain);
  of(Effect::Smear);
}

void Pipelines::create_all(const Stage& stage) {
  for (const Batch* batch : stage.batches_by_layer()) of(batch->layer);
  for (size_t i = 0; i < effect_count; ++i) of(static_cast<Effect>(i));
}

}  // namespace lowbeam
