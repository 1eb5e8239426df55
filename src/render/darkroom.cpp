#include "render/darkroom.hpp"

#include "render/shaders.hpp"

namespace lowbeam {
namespace {

constexpr std::array develop_slots{gpu::Slot::Texture, gpu::Slot::Texture, gpu::Slot::Uniforms};

std::span<const gpu::Slot> texture_slots(size_t count) {
  static constexpr std::array<gpu::Slot, 4> slots{gpu::Slot::Texture, gpu::Slot::Texture,
                                                  gpu::Slot::Texture, gpu::Slot::Texture};
  return std::span(slots).first(count);
}

std::unique_ptr<gpu::Bindings> bind(gpu::Device& device,
                                    std::initializer_list<gpu::Binding> textures) {
  return device.create_bindings(texture_slots(textures.size()), textures);
}

}  // namespace

Darkroom::Darkroom(gpu::Device& device)
    : device_(&device),
      shrink_(device.create_pipeline(
          {shader_named("bloom_shrink"), {device.info().slimmest_hdr}, texture_slots(1)})),
      sum_(device.create_pipeline(
          {shader_named("bloom_sum"), {device.info().slimmest_hdr}, texture_slots(4)})),
      develop_(
          device.create_pipeline({shader_named("develop"), {gpu::Format::Screen}, develop_slots})),
      overlay_(device.create_pipeline({.shader = shader_named("overlay"),
                                       .targets = {gpu::Format::Screen},
                                       .slots = texture_slots(1),
                                       .instance_vec4s = 5,
                                       .blend = gpu::Blend::Premultiplied})),
      glyphs_(
          device.create_texture({.size = Int2{Canvas::atlas_side_px}, .format = gpu::Format::R8})),
      overlay_bindings_(bind(device, {{glyphs_.get()}})) {}

void Darkroom::set_source(const gpu::Texture& scene, Int2 size_px, const gpu::Binding& grade) {
  // From about 270 rows down to about 30, so that the bloom is as wide on any screen. A small
  // picture gets there in fewer steps, and its last level stands for the rest.
  constexpr size_t max_levels = 4;
  constexpr int fewest_rows = 24;
  const int shrinkage = std::clamp(std::min(size_px.x, size_px.y) / 240, 2, 8);
  Int2 size = size_px / shrinkage;
  const gpu::Format format = device_->info().slimmest_hdr;
  levels_.clear();
  do {
    const gpu::Texture* source = levels_.empty() ? &scene : levels_.back().target.get();
    levels_.emplace_back(*device_, glm::max(size, 1), format, *shrink_, bind(*device_, {{source}}));
    size /= 2;
  } while (levels_.size() < max_levels && std::min(size.x, size.y) >= fewest_rows);
  const auto level = [this](size_t i) {
    return gpu::Binding{levels_[std::min(i, levels_.size() - 1)].target.get()};
  };
  bloom_ = ScreenPass(*device_, glm::max(size_px / std::max(shrinkage, 4), 1), format, *sum_,
                      bind(*device_, {level(0), level(1), level(2), level(3)}));
  develop_bindings_ = device_->create_bindings(
      develop_slots, std::array<gpu::Binding, 3>{{{&scene}, {bloom_.target.get()}, grade}});
}

void Darkroom::add_passes(const Canvas* canvas, Int2 screen_px, std::vector<Vec4>& instances,
                          std::vector<gpu::Pass>& passes) {
  for (const ScreenPass& level : levels_) passes.push_back(level.pass("bloom"));
  passes.push_back(bloom_.pass("bloom"));
  screen_draws_[0] = {develop_.get(), develop_bindings_.get(), Stage::triangle};
  const bool has_overlay = canvas != nullptr && !canvas->shapes().empty();
  passes.push_back(
      {.name = "screen", .draws = std::span(screen_draws_).first(has_overlay ? 2 : 1)});
  if (!has_overlay) return;

  const GlyphAtlas& atlas = canvas->atlas();
  if (atlas.revision() != glyph_revision_ && !atlas.pixels().empty()) {
    const int rows = static_cast<int>(atlas.pixels().size()) / atlas.side_px();
    device_->write(*glyphs_, {.size = {atlas.side_px(), rows}}, std::as_bytes(atlas.pixels()));
    glyph_revision_ = atlas.revision();
  }
  screen_draws_[1] = {overlay_.get(), overlay_bindings_.get(), Stage::quad,
                      static_cast<uint32_t>(instances.size() * sizeof(Vec4)),
                      static_cast<uint32_t>(canvas->shapes().size())};
  const Vec2 pixel_uv = 1.0f / Vec2{screen_px};
  for (const Shape& shape : canvas->shapes()) {
    instances.insert(instances.end(),
                     {{shape.pixels.low, shape.pixels.high},
                      shape.detail,
                      shape.colour,
                      {shape.clip.low, shape.clip.high},
                      {static_cast<float>(shape.kind), shape.clip_radius, pixel_uv}});
  }
}

}  // namespace lowbeam
