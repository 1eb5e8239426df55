#include "render/renderer.hpp"

#include <bit>
#include <utility>

namespace lowbeam {
namespace {

using gpu::Format;
using gpu::Sampling;

constexpr uint32_t drops_per_group = 64;

uint32_t groups_for(uint32_t drops) { return (drops + drops_per_group - 1) / drops_per_group; }

size_t drop_bytes_for(const Tier& tier) {
  return sizeof(Vec4) * drop_vec4s * drops_per_group * groups_for(spray_drops + tier.rain_drops);
}

std::unique_ptr<gpu::Buffer> upload_buffer(gpu::Device& device, gpu::BufferKind kind,
                                           std::span<const std::byte> bytes) {
  auto buffer = device.create_buffer(kind, bytes.size());
  device.write(*buffer, 0, bytes);
  return buffer;
}

}  // namespace

Renderer::Renderer(gpu::Device& device, const World& world, const CarModel& car, const Tier& tier,
                   std::optional<Artwork> painted)
    : device_(&device),
      tier_(&tier),
      car_(car),
      targets_{device.info().slimmest_hdr, Format::Depth24,
               std::min(tier.samples, device.info().max_samples)},
      uniforms_(device),
      darkroom_(device),
      pipelines_(device, tier, targets_) {
  pipelines_.specialise(speciality_of(world, false));
  pipelines_.create_common(flora_of(world));
  device.flush();
  if (device.info().can_compute) {
    drops_ = device.create_buffer(gpu::BufferKind::Computed, drop_bytes_for(tier));
  }
  noise_ = upload_pictures(device, {paint_noise()}, Sampling::Repeat);
  car_map_ = upload_pictures(device, {picture_of(car.texture)}, Sampling::Anisotropic);
  clear_air_ = upload_pictures(device, {Picture{1, 4, {0, 0, 0, 255}}}, Sampling::Clamp);
  create_scene(world, std::move(painted));
}

void Renderer::upload_geometry() {
  const Mesh& geometry = stage_.geometry();
  vertices_ = upload_buffer(*device_, gpu::BufferKind::Vertices,
                            std::as_bytes(std::span(geometry.vertices)));
  indices_ =
      upload_buffer(*device_, gpu::BufferKind::Indices, std::as_bytes(std::span(geometry.indices)));
}

void Renderer::create_scene(const World& world, std::optional<Artwork> painted) {
  scene_.reset();
  stage_ = {};
  lists_ = {};
  signwriter_ = std::make_unique<Signwriter>();
  scene_ = std::make_unique<Scene>(*device_, world, car_, *tier_, cascade_px_on(*device_, *tier_),
                                   stage_, *signwriter_, is_edited_);
  upload_geometry();
  letters_ = upload_pictures(*device_, {signwriter_->picture()}, Sampling::Anisotropic);
  lettered_sites_ = world.file.sites;
  if (!world.has_land() && !is_edited_) {
    stage_.free_geometry();
    signwriter_.reset();
  }
  if (std::exchange(flora_, flora_of(world)) != flora_of(world)) {
    if (!painted || painted->flora != flora_) painted.emplace(flora_of(world));
    surfaces_ = upload_pictures(*device_, std::move(painted->surfaces), Sampling::Anisotropic);
    leaves_ = upload_pictures(*device_, std::move(painted->leaves), Sampling::Clamp, 1.1f);
    depth_maps_ = std::make_unique<DepthMaps>(*device_, *tier_);
  }
  const gpu::Texture* quads = scene_->quads();
  depth_maps_->bind(*device_, uniforms_, *leaves_, quads != nullptr ? *quads : *clear_air_);
}

void Renderer::set_car(const CarModel& car, const World& world) {
  car_ = car;
  car_map_ = upload_pictures(*device_, {picture_of(car.texture)}, Sampling::Anisotropic);
  signwriter_.reset();  // so that the scene is made afresh
  set_world(world);
}

void Renderer::set_world(const World& world, const std::optional<Rectangle>& changed) {
  if (signwriter_ && scene_->set_world(world, changed, stage_, *signwriter_)) {
    lists_ = {};
    upload_geometry();
    if (std::exchange(lettered_sites_, world.file.sites) != world.file.sites) {
      letters_ = upload_pictures(*device_, {signwriter_->picture()}, Sampling::Anisotropic);
    }
  } else {
    is_edited_ = is_edited_ || changed.has_value();
    uniforms_.values().frame = {.air = uniforms_.values().frame.air};
    create_scene(world);
  }
  pipelines_.specialise(speciality_of(world, is_edited_));
  if (view_.light) bind_views();
}

std::unique_ptr<gpu::Bindings> Renderer::bind_scene(const FrameUniforms& frame,
                                                    const gpu::Texture& air, bool with_mirror,
                                                    const gpu::Buffer* drops) const {
  const bool has_mirror = with_mirror && mirror_.light;
  const Uniforms& all = uniforms_.values();
  const auto or_blank = [&](const gpu::Texture* texture) {
    return gpu::Binding{texture != nullptr ? texture : clear_air_.get()};
  };
  const std::array<gpu::Binding, computing_slots.size()> bindings{
      uniforms_.bind(frame),
      uniforms_.bind(all.lamps),
      uniforms_.bind(all.lamp_cells),
      {&depth_maps_->beams()},
      {&air},
      {noise_.get()},
      or_blank(scene_->land_map()),
      {surfaces_.get()},
      {leaves_.get()},
      {letters_.get()},
      uniforms_.bind(all.cars),
      {&depth_maps_->cascades()},
      {&depth_maps_->car_shadow()},
      {&depth_maps_->cover()},
      {has_mirror ? mirror_.light.get() : clear_air_.get()},
      {has_mirror ? smeared_.target.get() : clear_air_.get()},
      {&scene_->lamp_field()},
      {car_map_.get()},
      or_blank(scene_->quads()),
      or_blank(scene_->overview()),
      {.buffer = drops, .size = drop_bytes_for(*tier_)}};
  const size_t count = drops == nullptr ? scene_slots.size() : computing_slots.size();
  return device_->create_bindings(std::span(computing_slots).first(count),
                                  std::span(bindings).first(count));
}

Renderer::ViewTarget Renderer::create_view(Int2 size) const {
  const auto create = [&](Format format, Sampling sampling, int samples) {
    return device_->create_texture({.size = size,
                                    .format = format,
                                    .sampling = sampling,
                                    .samples = samples,
                                    .drawn_to = true});
  };
  return {.size = size,
          .light = create(targets_.colour, Sampling::Clamp, 1),
          .multisampled = targets_.samples > 1
                              ? create(targets_.colour, Sampling::None, targets_.samples)
                              : nullptr,
          .depth = create(targets_.depth, Sampling::None, targets_.samples)};
}

gpu::Pass Renderer::ViewTarget::pass(std::string_view name) const {
  if (!multisampled) {
    return {.name = name, .colour = light.get(), .depth = depth.get(), .draws = draws};
  }
  return {name, multisampled.get(), depth.get(), light.get(), draws};
}

void Renderer::resize(Int2 screen_px, float render_scale) {
  const Int2 scene_px = glm::max(Int2{glm::round(Vec2{screen_px} * render_scale)}, 1);
  if (screen_px != screen_px_) device_->resize_screen(screen_px);
  screen_px_ = screen_px;
  if (scene_px == view_.size) return;
  view_ = create_view(scene_px);
  darkroom_.set_source(*view_.light, scene_px, uniforms_.bind(uniforms_.values().grade));
  bind_views();
}

void Renderer::bind_views() {
  const Int2 scene_px = view_.size;
  // The air and the mirror are blurred, so past 1080p they gain nothing from more texels.
  const auto shrunk = [&](int divisor, int least_px) {
    const float scale =
        std::min(1.0f, ratio(1080, std::min(scene_px.x, scene_px.y))) / static_cast<float>(divisor);
    return glm::max(Int2{Vec2{scene_px} * scale}, least_px);
  };
  Uniforms& all = uniforms_.values();
  if (tier_->mirror_px > 0) {
    mirror_ = create_view(shrunk(tier_->mirror_px, 96));
    mirror_.bindings = bind_scene(all.mirrored_frame, *clear_air_);
    smeared_ = ScreenPass(
        *device_, mirror_.size / Int2{1, 2}, targets_.colour, *pipelines_.of(Effect::Smear),
        device_->create_bindings(smear_slots, std::array{gpu::Binding{mirror_.light.get()}}));
  }
  constexpr int sheet_side = 4;
  const Int2 slice_px = shrunk(tier_->air_px, tier_->shafts ? 64 : 24);
  all.frame.air = {0.5f / Vec2{slice_px}, 0, 0};
  air_scatter_ = ScreenPass(*device_, slice_px * sheet_side, Format::Rgba16Float,
                            *pipelines_.of(Effect::AirScatter), bind_scene(all.frame, *clear_air_));
  air_sum_ =
      ScreenPass(*device_, slice_px * sheet_side, Format::Rgba16Float,
                 *pipelines_.of(Effect::AirSum), bind_scene(all.frame, *air_scatter_.target));
  view_.bindings = bind_scene(all.frame, *air_sum_.target, true);
  if (drops_) rain_bindings_ = bind_scene(all.frame, *clear_air_, false, drops_.get());
}

void Renderer::add_scene_passes(const Plan& plan) {
  passes_.push_back(air_scatter_.pass("air"));
  passes_.push_back(air_sum_.pass("air"));
  if (plan.mirror) {
    uniforms_.values().mirrored_frame = mirrored(uniforms_.values().frame, mirror_.size);
    mirror_.draws.clear();
    lists_.add_to(mirror_.draws, Seen::ByMirror, *mirror_.bindings);
    passes_.push_back(mirror_.pass("mirror"));
    passes_.push_back(smeared_.pass("mirror"));
  }
  view_.draws.clear();
  lists_.add_to(view_.draws, Seen::ByEye, *view_.bindings);
  if (plan.drops > 0) {
    view_.draws.push_back({.pipeline = pipelines_.of(Effect::Rain),
                           .bindings = view_.bindings.get(),
                           .indices = Stage::quad,
                           .instances = plan.drops,
                           .own_instances = drops_.get()});
  }
  passes_.push_back(view_.pass("scene"));
  if (drops_ && plan.drops > 0) {
    passes_.back().first = {pipelines_.of(Effect::MoveRain), rain_bindings_.get(),
                            groups_for(plan.drops)};
  }
}

void Renderer::upload_instances() {
  const std::span bytes = std::as_bytes(std::span(lists_.instances));
  size_t unchanged = lists_.unchanged * sizeof(Vec4);
  if (bytes.size() > instance_capacity_) {
    unchanged = 0;
    instance_capacity_ = std::bit_ceil(bytes.size() * 2);
    instance_buffer_ = device_->create_buffer(gpu::BufferKind::Vertices, instance_capacity_);
  }
  device_->write(*instance_buffer_, unchanged, bytes.subspan(unchanged));
}

bool Renderer::draw(const Snapshot& moment, const Canvas* canvas) {
  if (has_drawn_) pipelines_.create_all(stage_);
  const Plan plan = scene_->gather(moment, view_.size, uniforms_.values());
  lists_.collect(stage_, pipelines_);
  passes_.clear();
  depth_maps_->add_passes(plan, lists_, passes_);
  add_scene_passes(plan);
  darkroom_.add_passes(canvas, screen_px_, lists_.instances, passes_);
  upload_instances();
  uniforms_.upload(*device_);
  const bool drawn =
      device_->submit({vertices_.get(), indices_.get(), instance_buffer_.get(), passes_});
  if (!drawn) scene_->forget_maps();
  has_drawn_ = has_drawn_ || drawn;
  return drawn;
}

}  // namespace lowbeam
