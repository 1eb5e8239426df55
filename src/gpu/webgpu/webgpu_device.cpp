#include "gpu/webgpu/webgpu_device.hpp"

#include <array>
#include <format>
#include <stdexcept>

namespace lowbeam::gpu {
namespace {

// Destroyed as well as released, so that a browser frees the memory now and not when it collects.
void free_buffer(WGPUBuffer buffer) {
  wgpuBufferDestroy(buffer);
  wgpuBufferRelease(buffer);
}

void free_texture(WGPUTexture texture) {
  wgpuTextureDestroy(texture);
  wgpuTextureRelease(texture);
}

struct ApiBuffer final : Buffer {
  ApiBuffer(Counters& counters, size_t bytes) : footprint(counters, bytes) {}
  Footprint footprint;
  Owned<WGPUBuffer, free_buffer> handle;
};

struct ApiTexture final : Texture {
  ApiTexture(Counters& counters, const TextureDesc& desc) : footprint(counters, desc), desc(desc) {}
  Footprint footprint;
  TextureDesc desc;
  Owned<WGPUTexture, free_texture> handle;
  Owned<WGPUTextureView, wgpuTextureViewRelease> view;
  std::vector<Owned<WGPUTextureView, wgpuTextureViewRelease>> layers;  // to draw to
};

struct ApiBindings final : Bindings {
  Owned<WGPUBindGroup, wgpuBindGroupRelease> handle;
};

struct ApiPipeline final : Pipeline {
  PipelineSlot slot = std::make_shared<CompiledPipeline>();
  bool has_vertices = false;
  uint32_t instance_bytes = 0;
};

WGPUBuffer handle_of(const Buffer* buffer) {
  return static_cast<const ApiBuffer*>(buffer)->handle.get();
}
const ApiTexture& api_texture(const Texture* texture) {
  return *static_cast<const ApiTexture*>(texture);
}
WGPUTextureView view_of(const Texture* texture) {
  return texture == nullptr ? nullptr : api_texture(texture).view.get();
}

WGPUExtent3D extent_of(Int2 size, int layers) {
  return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y),
          static_cast<uint32_t>(layers)};
}

// Vertices are buffer 0, and instances the next one free.
class VertexLayout {
 public:
  explicit VertexLayout(const PipelineDesc& desc) {
    constexpr std::array formats{WGPUVertexFormat_Float32x2, WGPUVertexFormat_Float32x3,
                                 WGPUVertexFormat_Unorm8x4};
    uint32_t location = 0;
    uint64_t stride = 0;
    for (const Attribute attribute : desc.attributes) {
      per_vertex_.push_back({formats[static_cast<size_t>(attribute)], stride, location++});
      stride += bytes_of(attribute);
    }
    for (uint32_t i = 0; i < desc.instance_vec4s; ++i) {
      per_instance_.push_back({WGPUVertexFormat_Float32x4, i * sizeof(Vec4), location++});
    }
    add_buffer(WGPUVertexStepMode_Vertex, stride, per_vertex_);
    add_buffer(WGPUVertexStepMode_Instance, desc.instance_vec4s * sizeof(Vec4), per_instance_);
  }

  std::vector<WGPUVertexBufferLayout> buffers;

 private:
  void add_buffer(WGPUVertexStepMode mode, uint64_t stride,
                  const std::vector<WGPUVertexAttribute>& attributes) {
    if (attributes.empty()) return;
    WGPUVertexBufferLayout& buffer = buffers.emplace_back();
    buffer.stepMode = mode;
    buffer.arrayStride = stride;
    buffer.attributeCount = attributes.size();
    buffer.attributes = attributes.data();
  }

  std::vector<WGPUVertexAttribute> per_vertex_;
  std::vector<WGPUVertexAttribute> per_instance_;
};

WGPURenderPassDepthStencilAttachment depth_attachment(const Pass& pass) {
  if (pass.depth == nullptr) return {};
  return {.view = api_texture(pass.depth).layers[pass.depth_layer].get(),
          .depthLoadOp = WGPULoadOp_Clear,
          .depthStoreOp = pass.colour == nullptr ? WGPUStoreOp_Store : WGPUStoreOp_Discard,
          .depthClearValue = 1};
}

void encode_dispatch(WGPUCommandEncoder encoder, const Dispatch& dispatch) {
  const Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> pass(
      wgpuCommandEncoderBeginComputePass(encoder, nullptr));
  wgpuComputePassEncoderSetPipeline(
      pass.get(), static_cast<const ApiPipeline*>(dispatch.pipeline)->slot->compute.get());
  wgpuComputePassEncoderSetBindGroup(
      pass.get(), 0, static_cast<const ApiBindings*>(dispatch.bindings)->handle.get(), 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(pass.get(), dispatch.groups, 1, 1);
  wgpuComputePassEncoderEnd(pass.get());
}

void encode_draws(WGPURenderPassEncoder encoder, const Frame& frame, std::span<const Draw> draws,
                  Int2 size) {
  wgpuRenderPassEncoderSetIndexBuffer(encoder, handle_of(frame.indices), WGPUIndexFormat_Uint32, 0,
                                      WGPU_WHOLE_SIZE);
  Draw last;
  bool vertices_bound = false;
  uint32_t bound_offset = 0;
  for (const Draw& draw : draws) {
    const auto& pipeline = *static_cast<const ApiPipeline*>(draw.pipeline);
    if (draw.pipeline != last.pipeline) {
      wgpuRenderPassEncoderSetPipeline(encoder, pipeline.slot->handle.get());
    }
    if (draw.bindings != last.bindings) {
      wgpuRenderPassEncoderSetBindGroup(
          encoder, 0, static_cast<const ApiBindings*>(draw.bindings)->handle.get(), 0, nullptr);
    }
    if (draw.viewport != last.viewport) {
      const Vec2 origin{draw.viewport.origin};
      const Vec2 extent{draw.viewport.size.x == 0 ? size : draw.viewport.size};
      wgpuRenderPassEncoderSetViewport(encoder, origin.x, origin.y, extent.x, extent.y, 0, 1);
    }
    if (pipeline.has_vertices && !vertices_bound) {
      wgpuRenderPassEncoderSetVertexBuffer(encoder, 0, handle_of(frame.vertices), 0,
                                           WGPU_WHOLE_SIZE);
      vertices_bound = true;
    }
    // A run of draws with one pipeline reads on through the same binding.
    if (pipeline.instance_bytes > 0 &&
        (draw.pipeline != last.pipeline || draw.instance_offset < bound_offset ||
         (draw.instance_offset - bound_offset) % pipeline.instance_bytes != 0)) {
      bound_offset = draw.instance_offset;
      wgpuRenderPassEncoderSetVertexBuffer(
          encoder, pipeline.has_vertices ? 1 : 0,
          handle_of(draw.own_instances != nullptr ? draw.own_instances : frame.instances),
          draw.instance_offset, WGPU_WHOLE_SIZE);
      vertices_bound = pipeline.has_vertices;
    }
    wgpuRenderPassEncoderDrawIndexed(
        encoder, draw.indices.count, draw.instances, draw.indices.first, 0,
        pipeline.instance_bytes == 0
            ? 0
            : (draw.instance_offset - bound_offset) / pipeline.instance_bytes);
    last = draw;
  }
}

}  // namespace

void WebGpuDevice::adopt(WGPUDevice device, WGPUTextureFormat screen_format) {
  device_.reset(device);
  queue_.reset(wgpuDeviceGetQueue(device));
  screen_format_ = screen_format;
  info_.can_compute = true;
  if (wgpuDeviceHasFeature(device, WGPUFeatureName_RG11B10UfloatRenderable) != 0) {
    info_.slimmest_hdr = Format::Rg11b10Float;
  }
}

WGPUTextureFormat WebGpuDevice::api_format(Format format) const {
  const std::array formats{
      WGPUTextureFormat_Undefined,     WGPUTextureFormat_R8Unorm,     WGPUTextureFormat_RGBA8Unorm,
      WGPUTextureFormat_RG11B10Ufloat, WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Float,
      WGPUTextureFormat_Depth16Unorm,  WGPUTextureFormat_Depth24Plus, screen_format_};
  return formats[static_cast<size_t>(format)];
}

std::unique_ptr<Buffer> WebGpuDevice::create_buffer(BufferKind kind, size_t bytes) {
  const std::array<uint64_t, 4> usages{WGPUBufferUsage_Vertex, WGPUBufferUsage_Index,
                                       WGPUBufferUsage_Uniform,
                                       WGPUBufferUsage_Vertex | WGPUBufferUsage_Storage};
  const WGPUBufferDescriptor descriptor{
      .usage = static_cast<uint32_t>(usages[static_cast<size_t>(kind)] | WGPUBufferUsage_CopyDst),
      .size = bytes};
  auto buffer = std::make_unique<ApiBuffer>(counters_, bytes);
  buffer->handle.reset(wgpuDeviceCreateBuffer(device(), &descriptor));
  return buffer;
}

std::unique_ptr<Texture> WebGpuDevice::create_texture(const TextureDesc& desc) {
  WGPUTextureDescriptor descriptor{
      .usage = desc.drawn_to ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_CopyDst,
      .dimension = desc.is_volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
      .size = extent_of(desc.size, desc.layers),
      .format = api_format(desc.format),
      .mipLevelCount = static_cast<uint32_t>(desc.levels),
      .sampleCount = static_cast<uint32_t>(desc.samples)};
  if (desc.sampling != Sampling::None) descriptor.usage |= WGPUTextureUsage_TextureBinding;
  auto texture = std::make_unique<ApiTexture>(counters_, desc);
  texture->handle.reset(wgpuDeviceCreateTexture(device(), &descriptor));
  texture->view.reset(wgpuTextureCreateView(texture->handle.get(), nullptr));
  for (uint32_t layer = 0; desc.drawn_to && layer < descriptor.size.depthOrArrayLayers; ++layer) {
    const WGPUTextureViewDescriptor one{.format = descriptor.format,
                                        .dimension = WGPUTextureViewDimension_2D,
                                        .mipLevelCount = 1,
                                        .baseArrayLayer = layer,
                                        .arrayLayerCount = 1,
                                        .aspect = WGPUTextureAspect_All};
    texture->layers.emplace_back(wgpuTextureCreateView(texture->handle.get(), &one));
  }
  return texture;
}

WGPUSampler WebGpuDevice::sampler_for(Sampling sampling) {
  auto& sampler = samplers_[sampling];
  if (sampler) return sampler.get();
  const WGPUAddressMode edges =
      repeats(sampling) ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge;
  const WGPUSamplerDescriptor descriptor{
      .addressModeU = edges,
      .addressModeV = edges,
      .addressModeW = edges,
      .magFilter = WGPUFilterMode_Linear,
      .minFilter = WGPUFilterMode_Linear,
      .mipmapFilter = WGPUMipmapFilterMode_Linear,
      .lodMaxClamp = 32,
      .compare = sampling == Sampling::Compare ? WGPUCompareFunction_LessEqual
                                               : WGPUCompareFunction_Undefined,
      .maxAnisotropy = static_cast<uint16_t>(sampling == Sampling::Anisotropic ? anisotropy : 1)};
  sampler.reset(wgpuDeviceCreateSampler(device(), &descriptor));
  return sampler.get();
}

WGPUBindGroupLayout WebGpuDevice::layout_of(std::span<const Slot> slots) {
  auto& layout = layouts_[{slots.begin(), slots.end()}];
  if (layout) return layout.get();
  std::vector<WGPUBindGroupLayoutEntry> entries;
  const bool computes = std::ranges::find(slots, Slot::Storage) != slots.end();
  const auto add_entry = [&](uint32_t binding) -> WGPUBindGroupLayoutEntry& {
    WGPUBindGroupLayoutEntry& entry = entries.emplace_back(WGPUBindGroupLayoutEntry{
        .binding = binding, .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment});
    if (computes) entry.visibility = WGPUShaderStage_Compute;
    return entry;
  };
  for (uint32_t i = 0; i < slots.size(); ++i) {
    const Slot slot = slots[i];
    if (slot == Slot::Uniforms || slot == Slot::Storage) {
      add_entry(2 * i).buffer.type =
          slot == Slot::Storage ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_Uniform;
      continue;
    }
    const bool layered = slot == Slot::TextureArray || slot == Slot::ShadowArray;
    const bool compares = slot == Slot::Shadow || slot == Slot::ShadowArray;
    WGPUTextureBindingLayout& texture = add_entry(2 * i).texture;
    texture.viewDimension =
        layered ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
    if (slot == Slot::Volume) texture.viewDimension = WGPUTextureViewDimension_3D;
    if (slot == Slot::Texels) {
      texture.sampleType = WGPUTextureSampleType_UnfilterableFloat;
      continue;
    }
    texture.sampleType = compares ? WGPUTextureSampleType_Depth : WGPUTextureSampleType_Float;
    add_entry(2 * i + 1).sampler.type =
        compares ? WGPUSamplerBindingType_Comparison : WGPUSamplerBindingType_Filtering;
  }
  const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(),
                                                 .entries = entries.data()};
  layout.reset(wgpuDeviceCreateBindGroupLayout(device(), &descriptor));
  return layout.get();
}

std::unique_ptr<Bindings> WebGpuDevice::create_bindings(std::span<const Slot> slots,
                                                        std::span<const Binding> bindings) {
  std::vector<WGPUBindGroupEntry> entries;
  for (uint32_t i = 0; i < slots.size(); ++i) {
    const Binding& binding = bindings[i];
    if (binding.buffer != nullptr) {
      entries.push_back({.binding = 2 * i,
                         .buffer = handle_of(binding.buffer),
                         .offset = binding.offset,
                         .size = binding.size});
      continue;
    }
    entries.push_back({.binding = 2 * i, .textureView = view_of(binding.texture)});
    if (slots[i] == Slot::Texels) continue;
    entries.push_back(
        {.binding = 2 * i + 1, .sampler = sampler_for(api_texture(binding.texture).desc.sampling)});
  }
  const WGPUBindGroupDescriptor descriptor{
      .layout = layout_of(slots), .entryCount = entries.size(), .entries = entries.data()};
  auto group = std::make_unique<ApiBindings>();
  group->handle.reset(wgpuDeviceCreateBindGroup(device(), &descriptor));
  return group;
}

std::unique_ptr<Pipeline> WebGpuDevice::create_pipeline(const PipelineDesc& desc) {
  auto pipeline = std::make_unique<ApiPipeline>();
  pipeline->has_vertices = !desc.attributes.empty();
  pipeline->instance_bytes = desc.instance_vec4s * sizeof(Vec4);
  ++counters_.pipelines;
  start([this, desc, group = layout_of(desc.slots), slot = pipeline->slot] {
    build_pipeline(desc, group, slot);
  });
  return pipeline;
}

void WebGpuDevice::build_pipeline(const PipelineDesc& desc, WGPUBindGroupLayout group,
                                  const PipelineSlot& slot) {
  const WGPUShaderSourceWGSL source{.chain = {.sType = wgsl_source_type},
                                    .code = to_api(desc.shader.wgsl)};
  const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &source.chain,
                                                     .label = to_api(desc.shader.name)};
  const Owned<WGPUShaderModule, wgpuShaderModuleRelease> module(
      wgpuDeviceCreateShaderModule(device(), &module_descriptor));
  const WGPUPipelineLayoutDescriptor layout_descriptor{.bindGroupLayoutCount = 1,
                                                       .bindGroupLayouts = &group};
  const Owned<WGPUPipelineLayout, wgpuPipelineLayoutRelease> layout(
      wgpuDeviceCreatePipelineLayout(device(), &layout_descriptor));

  const WGPUConstantEntry flag{.key = to_api(desc.switched_on), .value = 1};
  const size_t flags =
      desc.shader.wgsl.find(std::format("override {}:", desc.switched_on)) == std::string::npos ? 0
                                                                                                : 1;

  if (desc.targets.colour == Format::None && desc.targets.depth == Format::None) {
    compile(WGPUComputePipelineDescriptor{.label = to_api(desc.shader.name),
                                          .layout = layout.get(),
                                          .compute = {.module = module.get(),
                                                      .entryPoint = to_api("compute_main"),
                                                      .constantCount = flags,
                                                      .constants = &flag}},
            slot);
    return;
  }

  constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                    WGPUBlendFactor_OneMinusSrcAlpha};
  constexpr WGPUBlendState premultiplied{over, over};
  const WGPUColorTargetState target{
      .format = api_format(desc.targets.colour),
      .blend = desc.blend == Blend::Premultiplied ? &premultiplied : nullptr,
      .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = module.get(),
                                   .entryPoint = to_api("fragment_main"),
                                   .constantCount = flags,
                                   .constants = &flag,
                                   .targetCount = desc.targets.colour == Format::None ? 0U : 1U,
                                   .targets = &target};
  constexpr WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                            WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  const WGPUDepthStencilState depth{.format = api_format(desc.targets.depth),
                                    .depthWriteEnabled = to_optional_bool(desc.writes_depth),
                                    .depthCompare = WGPUCompareFunction_LessEqual,
                                    .stencilFront = no_stencil,
                                    .stencilBack = no_stencil};
  constexpr std::array culls{WGPUCullMode_None, WGPUCullMode_Back, WGPUCullMode_Front};
  const VertexLayout vertices(desc);
  const WGPURenderPipelineDescriptor descriptor{
      .label = to_api(desc.shader.name),
      .layout = layout.get(),
      .vertex = {.module = module.get(),
                 .entryPoint = to_api("vertex_main"),
                 .constantCount = flags,
                 .constants = &flag,
                 .bufferCount = vertices.buffers.size(),
                 .buffers = vertices.buffers.data()},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                    .frontFace = WGPUFrontFace_CCW,
                    .cullMode = culls[static_cast<size_t>(desc.cull)]},
      .depthStencil = desc.targets.depth == Format::None ? nullptr : &depth,
      .multisample = {.count = static_cast<uint32_t>(desc.targets.samples), .mask = UINT32_MAX},
      .fragment = &fragment};

  compile(descriptor, slot);
}

void WebGpuDevice::write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) {
  wgpuQueueWriteBuffer(queue(), handle_of(&buffer), offset, bytes.data(), bytes.size());
  ++counters_.buffer_writes;
}

void WebGpuDevice::write(const Texture& texture, const TextureRegion& region,
                         std::span<const std::byte> texels) {
  const WGPUExtent3D origin = extent_of(region.origin, region.layer);
  const WGPUExtent3D extent = extent_of(region.size, region.layers);
  const WGPUTexelCopyTextureInfo destination{
      .texture = api_texture(&texture).handle.get(),
      .mipLevel = static_cast<uint32_t>(region.level),
      .origin = {origin.width, origin.height, origin.depthOrArrayLayers},
      .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{
      .bytesPerRow = static_cast<uint32_t>(texels.size() / extent.height / region.layers),
      .rowsPerImage = extent.height};
  wgpuQueueWriteTexture(queue(), &destination, texels.data(), texels.size(), &layout, &extent);
}

bool WebGpuDevice::is_compiled(const Frame& frame) {
  const auto is_ready = [](const auto& work) {
    const CompiledPipeline& compiled = *static_cast<const ApiPipeline*>(work.pipeline)->slot;
    if (!compiled.failure.empty()) throw std::runtime_error(compiled.failure);
    return compiled.handle || compiled.compute;
  };
  return std::ranges::all_of(frame.passes, [&](const Pass& pass) {
    return (pass.first.groups == 0 || is_ready(pass.first)) &&
           std::ranges::all_of(pass.draws, is_ready);
  });
}

void WebGpuDevice::configure(WGPUSurface surface, Int2 size) {
  const WGPUExtent3D extent = extent_of(size, 1);
  const WGPUSurfaceConfiguration configuration{.device = device(),
                                               .format = screen_format_,
                                               .usage = WGPUTextureUsage_RenderAttachment,
                                               .width = extent.width,
                                               .height = extent.height,
                                               .presentMode = WGPUPresentMode_Fifo};

  wgpuSurfaceConfigure(surface, &configuration);
}

void WebGpuDevice::draw(const Frame& frame, WGPUTexture screen, Int2 screen_size,
                        WGPUQuerySet timestamps) {
  const Owned<WGPUTextureView, wgpuTextureViewRelease> screen_view(
      wgpuTextureCreateView(screen, nullptr));
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device(), nullptr);
  for (uint32_t i = 0; i < frame.passes.size(); ++i) {
    const Pass& pass = frame.passes[i];
    if (pass.first.groups > 0) encode_dispatch(encoder, pass.first);
    const Texture* target = pass.colour != nullptr ? pass.colour : pass.depth;
    const bool depth_only = target != nullptr && pass.colour == nullptr;
    // Clearing is free on a GPU that draws in tiles, as integrated ones may. On others, keeping is.
    const bool keeps_pixels = !info_.integrated && target != nullptr;
    const WGPURenderPassColorAttachment colour{
        .view = target == nullptr ? screen_view.get() : view_of(pass.colour),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .resolveTarget = view_of(pass.resolve),
        .loadOp = keeps_pixels ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .storeOp =
            keeps_pixels || pass.resolve == nullptr ? WGPUStoreOp_Store : WGPUStoreOp_Discard};
    const WGPURenderPassDepthStencilAttachment depth = depth_attachment(pass);
    const WGPURenderPassTimestampWrites times{timestamps, 2 * i, 2 * i + 1};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = depth_only ? 0U : 1U,
        .colorAttachments = &colour,
        .depthStencilAttachment = pass.depth == nullptr ? nullptr : &depth,
        .timestampWrites = timestamps == nullptr ? nullptr : &times};
    const Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease> drawing(
        wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    encode_draws(drawing.get(), frame, pass.draws,
                 target == nullptr ? screen_size : api_texture(target).desc.size);
    wgpuRenderPassEncoderEnd(drawing.get());
    counters_.draws += pass.draws.size();
  }
  run(encoder);
}

// Submits what was encoded, and releases the encoder.
void WebGpuDevice::run(WGPUCommandEncoder encoder) {
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  if (is_sound()) wgpuQueueSubmit(queue(), 1, &commands);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

}  // namespace lowbeam::gpu
