#include "render/renderer.hpp"

#include <bit>

#include "render/leaf_textures.hpp"
#include "render/shaders.hpp"
#include "render/surface_textures.hpp"

namespace lowbeam {
namespace {

using gpu::Blend;
using gpu::Cull;
using gpu::Format;
using gpu::Sampling;
using gpu::Slot;

// In the order of `bind_scene`.
constexpr std::array scene_slots{Slot::Uniforms, Slot::Uniforms,     Slot::Uniforms,
                                 Slot::Shadow,   Slot::Texture,      Slot::Texture,
                                 Slot::Texels,   Slot::TextureArray, Slot::TextureArray,
                                 Slot::Texture,  Slot::Uniforms};
constexpr std::array shadow_slots{Slot::Uniforms, Slot::Uniforms};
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
    {{"shadow", true, 3, Blend::Opaque, Cull::Front},
     {"car", true, 3, Blend::Opaque, Cull::None},
     {"solid", true, 3, Blend::Opaque, Cull::Back},
     {"grass", false, 1, Blend::Opaque, Cull::None},
     {"ground", false, 1, Blend::Opaque, Cull::Back},
     {"foliage", true, 3, Blend::Coverage, Cull::None},
     {"sky", false, 1, Blend::Opaque, Cull::None},
     {"lettering", true, 3, Blend::Premultiplied, Cull::Back},
     {"glow", false, 2, Blend::Premultiplied, Cull::None}}};

// What casts is mostly upright, so detail across matters more than detail up.
Int2 beam_shadow_size(const Tier& tier) { return {tier.beam_shadow_px, tier.beam_shadow_px / 2}; }

std::unique_ptr<gpu::Buffer> upload_buffer(gpu::Device& device, gpu::BufferKind kind,
                                           std::span<const std::byte> bytes) {
  auto buffer = device.create_buffer(kind, bytes.size());
  device.write(*buffer, bytes);
  return buffer;
}

gpu::Binding bind_block(const gpu::Buffer& buffer, const Uniforms& all, const auto& block) {
  const ptrdiff_t offset =
      reinterpret_cast<const std::byte*>(&block) - reinterpret_cast<const std::byte*>(&all);
  return {.buffer = &buffer, .offset = static_cast<size_t>(offset), .size = sizeof(block)};
}

}  // namespace

Renderer::Renderer(gpu::Device& device, const World& world, const Tier& tier)
    : device_(&device),
      tier_(&tier),
      samples_(std::min(tier.samples, device.info().max_samples)),
      // Leaves turn their alpha into coverage, which takes a target that has an alpha.
      light_format_(samples_ > 1 ? Format::Rgba16Float : device.info().slimmest_hdr),
      darkroom_(device, samples_ == 1) {
  create_pipelines();
  device.flush();
  Signwriter signwriter;
  scene_ = std::make_unique<Scene>(device, world, tier, stage_, signwriter);
  const Mesh geometry = stage_.take_geometry();
  vertices_ =
      upload_buffer(device, gpu::BufferKind::Vertices, std::as_bytes(std::span(geometry.vertices)));
  indices_ =
      upload_buffer(device, gpu::BufferKind::Indices, std::as_bytes(std::span(geometry.indices)));
  uniform_buffer_ = device.create_buffer(gpu::BufferKind::Uniforms, sizeof(Uniforms));

  noise_ = upload_pictures(device, {paint_noise()}, Sampling::Repeat);
  surfaces_ = upload_pictures(device, paint_surfaces(), Sampling::Anisotropic);
  leaves_ = upload_pictures(device, paint_leaves(), Sampling::Clamp, 1.1f);
  letters_ = upload_pictures(device, {signwriter.picture()}, Sampling::Anisotropic);
  beam_shadows_ = device.create_texture({.size = beam_shadow_size(tier) * Int2{2, 1},
                                         .format = Format::Depth,
                                         .sampling = Sampling::Compare,
                                         .drawn_to = true});
  for (size_t lamp = 0; lamp < 2; ++lamp) {
    shadow_bindings_[lamp] = device.create_bindings(
        shadow_slots, std::array{bind_block(*uniform_buffer_, *uniforms_, uniforms_->frame),
                                 bind_block(*uniform_buffer_, *uniforms_,
                                            uniforms_->beam_projections[lamp].matrix)});
  }
  uniforms_->frame.screen.w = samples_ > 1 ? 0.15f : 0.42f;
}

void Renderer::create_pipelines() {
  for (size_t layer = 0; layer < layer_count; ++layer) {
    const LayerStyle& style = layer_styles[layer];
    gpu::PipelineDesc desc{.shader = shader_named(style.shader),
                           .targets = {light_format_, true, samples_},
                           .slots = scene_slots,
                           .instance_vec4s = style.instance_vec4s,
                           .blend = style.blend,
                           .cull = style.cull,
                           .writes_depth = style.blend != Blend::Premultiplied};
    if (style.has_vertices) desc.attributes = vertex_attributes;
    if (static_cast<Layer>(layer) == Layer::BeamShadow) {
      desc.targets = {.depth = true};
      desc.slots = shadow_slots;
    }
    pipelines_[layer] = device_->create_pipeline(desc);
  }
  air_scatter_pipeline_ =
      device_->create_pipeline({shader_named("air_scatter"), {Format::Rgba16Float}, scene_slots});
  air_sum_pipeline_ =
      device_->create_pipeline({shader_named("air_sum"), {Format::Rgba16Float}, scene_slots});
}

std::unique_ptr<gpu::Bindings> Renderer::bind_scene(const gpu::Texture& air) {
  const auto block = [this](const auto& member) {
    return bind_block(*uniform_buffer_, *uniforms_, member);
  };
  const std::array<gpu::Binding, scene_slots.size()> bindings{block(uniforms_->frame),
                                                              block(uniforms_->lamps),
                                                              block(uniforms_->lamp_cells),
                                                              {beam_shadows_.get()},
                                                              {&air},
                                                              {noise_.get()},
                                                              {&scene_->land_map()},
                                                              {surfaces_.get()},
                                                              {leaves_.get()},
                                                              {letters_.get()},
                                                              block(uniforms_->car)};
  return device_->create_bindings(scene_slots, bindings);
}

void Renderer::resize(Int2 screen_px, float render_scale) {
  const Int2 scene_px = glm::max(Int2{glm::round(Vec2{screen_px} * render_scale)}, 1);
  if (screen_px != screen_px_) device_->resize_screen(screen_px);
  screen_px_ = screen_px;
  if (scene_px == scene_px_) return;
  scene_px_ = scene_px;

  const auto target = [&](Format format, Sampling sampling, int samples) {
    return device_->create_texture({.size = scene_px,
                                    .format = format,
                                    .sampling = sampling,
                                    .samples = samples,
                                    .drawn_to = true});
  };
  light_ = target(light_format_, Sampling::Clamp, 1);
  depth_ = target(Format::Depth, Sampling::None, samples_);
  if (samples_ > 1) multisampled_light_ = target(light_format_, Sampling::None, samples_);
  darkroom_.set_source(*light_, scene_px);

  // The air is smooth, so past 1080p it gains nothing from more texels.
  constexpr int sheet_side = 4;
  const float shrink = std::min(1.0f, ratio(1080, std::min(scene_px.x, scene_px.y))) /
                       static_cast<float>(tier_->air_px);
  const Int2 slice_px = glm::max(Int2{Vec2{scene_px} * shrink}, 24);
  air_scatter_ = ScreenPass(*device_, slice_px * sheet_side, Format::Rgba16Float,
                            *air_scatter_pipeline_, bind_scene(*noise_));
  air_sum_ = ScreenPass(*device_, slice_px * sheet_side, Format::Rgba16Float, *air_sum_pipeline_,
                        bind_scene(*air_scatter_.target));
  scene_bindings_ = bind_scene(*air_sum_.target);
  uniforms_->frame.air = {0.5f / Vec2{slice_px}, 0, 0};
}

// Empties the batches into one run of instances, with a draw for each.
void Renderer::collect_draws() {
  instances_.clear();
  shadow_draws_.clear();
  scene_draws_.clear();
  for (size_t layer = 0; layer < layer_count; ++layer) {
    std::vector<gpu::Draw>& draws =
        static_cast<Layer>(layer) == Layer::BeamShadow ? shadow_draws_ : scene_draws_;
    for (Batch& batch : stage_.batches()) {
      if (static_cast<size_t>(batch.layer) != layer) continue;
      if (!batch.data.empty() && batch.indices.count > 0) {
        draws.push_back(
            {pipelines_[layer].get(), scene_bindings_.get(), batch.indices,
             static_cast<uint32_t>(instances_.size() * sizeof(Vec4)),
             static_cast<uint32_t>(batch.data.size() / layer_styles[layer].instance_vec4s)});
        instances_.insert(instances_.end(), batch.data.begin(), batch.data.end());
      }
      batch.data.clear();
    }
  }
  const size_t casters = shadow_draws_.size();
  shadow_draws_.resize(2 * casters);
  for (size_t i = 0; i < shadow_draws_.size(); ++i) {
    const size_t lamp = i / casters;
    gpu::Draw& draw = shadow_draws_[i] = shadow_draws_[i % casters];
    draw.bindings = shadow_bindings_[lamp].get();
    draw.viewport = {Int2{lamp, 0} * beam_shadow_size(*tier_), beam_shadow_size(*tier_)};
  }
}

void Renderer::upload() {
  const std::span bytes = std::as_bytes(std::span(instances_));
  if (bytes.size() > instance_capacity_) {
    instance_capacity_ = std::bit_ceil(bytes.size() * 2);
    instance_buffer_ = device_->create_buffer(gpu::BufferKind::Vertices, instance_capacity_);
  }
  device_->write(*instance_buffer_, bytes);
  device_->write(*uniform_buffer_, std::as_bytes(std::span(uniforms_.get(), 1)));
}

bool Renderer::draw(const Snapshot& moment, const Canvas* canvas) {
  scene_->gather(moment, scene_px_, *uniforms_);
  collect_draws();

  const bool multisampled = samples_ > 1;
  passes_ = {{.name = "shadows", .depth = beam_shadows_.get(), .draws = shadow_draws_},
             air_scatter_.pass("air"),
             air_sum_.pass("air"),
             {.name = "scene",
              .colour = multisampled ? multisampled_light_.get() : light_.get(),
              .depth = depth_.get(),
              .resolve = multisampled ? light_.get() : nullptr,
              .draws = scene_draws_}};
  darkroom_.add_passes(canvas, screen_px_, instances_, passes_);
  upload();
  return device_->submit({vertices_.get(), indices_.get(), instance_buffer_.get(), passes_});
}

}  // namespace lowbeam
