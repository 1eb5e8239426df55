#include "gpu/webgpu/native_device.hpp"

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <wgpu.h>

#include "core/error.hpp"

namespace lowbeam::gpu {
namespace {

constexpr uint32_t max_timed_passes = 32;

std::string to_string(WGPUStringView text) {
  return text.data == nullptr ? "" : std::string(text.data, strnlen(text.data, text.length));
}

WGPUSurface create_surface(WGPUInstance instance, const NativeWindow& window) {
  const WGPUSurfaceSourceXlibWindow x11{
      {.sType = WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11_window};
  const WGPUSurfaceSourceWaylandSurface wayland{
      {.sType = WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.wayland_surface};
  const WGPUSurfaceDescriptor descriptor{
      .nextInChain = window.system == NativeWindow::System::X11 ? &x11.chain : &wayland.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

// The last pass encodes sRGB itself, so that it can dither afterwards.
WGPUTextureFormat plain_format_of(WGPUSurface surface, WGPUAdapter adapter) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(surface, adapter, &capabilities);
  const std::span formats(capabilities.formats, capabilities.formatCount);
  const bool has_bgra = std::ranges::find(formats, WGPUTextureFormat_BGRA8Unorm) != formats.end();
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  return has_bgra ? WGPUTextureFormat_BGRA8Unorm : WGPUTextureFormat_RGBA8Unorm;
}

}  // namespace

NativeDevice::NativeDevice(std::optional<NativeWindow> window) {
  if (!find_adapter(window)) {
    // The Vulkan loader reads this each time an instance is made.
    setenv("VK_DRIVER_FILES", LOWBEAM_LAVAPIPE_MANIFEST, 1);
    if (!find_adapter(window)) {
      throw std::runtime_error(
          "found no Vulkan driver. Install the one for your GPU, or Mesa's, with the Vulkan "
          "loader");
    }
  }
  WGPUAdapterInfo adapter{};
  wgpuAdapterGetInfo(adapter_.get(), &adapter);
  info_ = {.name = to_string(adapter.device),
           .api = "native",
           .software = adapter.adapterType == WGPUAdapterType_CPU,
           .integrated = adapter.adapterType == WGPUAdapterType_IntegratedGPU};
  wgpuAdapterInfoFreeMembers(adapter);
  open_device();
}

NativeDevice::~NativeDevice() { wait_until_idle(); }

size_t NativeDevice::count_objects() const {
  WGPUGlobalReport report{};
  wgpuGenerateReport(instance_.get(), &report);
  const WGPUHubReport& hub = report.hub;
  size_t count = 0;
  for (const WGPURegistryReport& kind :
       {hub.pipelineLayouts, hub.shaderModules, hub.bindGroupLayouts, hub.bindGroups,
        hub.commandBuffers, hub.renderPipelines, hub.computePipelines, hub.querySets, hub.buffers,
        hub.textures, hub.textureViews, hub.samplers}) {
    count += kind.numKeptFromUser;
  }
  return count;
}

// wgpu-native answers this request, and that for a device, before returning.
bool NativeDevice::find_adapter(const std::optional<NativeWindow>& window) {
  surface_.reset();
  const WGPUInstanceExtras extras{
      .chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
      .backends = WGPUInstanceBackend_Vulkan};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  instance_.reset(wgpuCreateInstance(&descriptor));
  // Asking for a surface with no driver at all would abort the program.
  if (wgpuInstanceEnumerateAdapters(instance_.get(), nullptr, nullptr) == 0) return false;
  if (window) surface_.reset(create_surface(instance_.get(), *window));
  const WGPURequestAdapterOptions options{.powerPreference = WGPUPowerPreference_HighPerformance,
                                          .compatibleSurface = surface_.get()};
  const auto keep = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void* self,
                       void*) { static_cast<NativeDevice*>(self)->adapter_.reset(adapter); };
  wgpuInstanceRequestAdapter(instance_.get(), &options, {.callback = keep, .userdata1 = this});
  return adapter_ != nullptr;
}

void NativeDevice::open_device() {
  const auto on_loss = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void* self,
                          void*) { static_cast<NativeDevice*>(self)->lost_ = true; };
  const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void* self,
                           void*) {
    NativeDevice& device = *static_cast<NativeDevice*>(self);
    const std::string text = to_string(message);
    // Some calls report a loss only like this.
    if (text.find("device is lost") != std::string::npos) device.lost_ = true;
    const std::scoped_lock lock(device.reporting_);
    if (device.first_error_.empty()) device.first_error_ = text;
  };
  std::vector features{WGPUFeatureName_TimestampQuery, WGPUFeatureName_RG11B10UfloatRenderable};
  std::erase_if(features, [this](WGPUFeatureName name) {
    return wgpuAdapterHasFeature(adapter_.get(), name) == 0;
  });
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = features.size(),
      .requiredFeatures = features.data(),
      .deviceLostCallbackInfo = {.callback = on_loss, .userdata1 = this},
      .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = this}};
  WGPUDevice opened = nullptr;
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView, void* out,
                       void*) { *static_cast<WGPUDevice*>(out) = device; };
  wgpuAdapterRequestDevice(adapter_.get(), &descriptor,
                           {.callback = keep, .userdata1 = static_cast<void*>(&opened)});
  if (opened == nullptr) throw std::runtime_error("could not open the GPU " + info_.name);
  adopt(opened,
        surface_ ? plain_format_of(surface_.get(), adapter_.get()) : WGPUTextureFormat_RGBA8Unorm);
}

void NativeDevice::destroy() {
  compiling_.clear();
  wgpuDeviceDestroy(device());
}

void NativeDevice::start(const std::function<void()>& work) {
  compiling_.push_back(std::async(std::launch::async, work));
}

void NativeDevice::compile(const WGPURenderPipelineDescriptor& descriptor,
                           const PipelineSlot& slot) {
  slot->handle.reset(wgpuDeviceCreateRenderPipeline(device(), &descriptor));
}

void NativeDevice::compile(const WGPUComputePipelineDescriptor& descriptor,
                           const PipelineSlot& slot) {
  slot->compute.reset(wgpuDeviceCreateComputePipeline(device(), &descriptor));
}

void NativeDevice::resize_screen(Int2 size) {
  if (lost_) return;
  screen_size_ = size;
  screen_footprint_.emplace(counters_, TextureDesc{.size = size});
  if (surface_) {
    configure(surface_.get(), screen_size_);
    return;
  }
  const WGPUTextureDescriptor descriptor{
      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
      .dimension = WGPUTextureDimension_2D,
      .size = {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y), 1},
      .format = api_format(Format::Screen),
      .mipLevelCount = 1,
      .sampleCount = 1};
  offscreen_.reset(wgpuDeviceCreateTexture(device(), &descriptor));
}

void NativeDevice::throw_if_invalid() {
  if (!first_error_.empty() && !lost_) {
    throw std::runtime_error("GPU validation error: " + first_error_);
  }
}

void NativeDevice::draw_to(const Frame& frame, WGPUTexture screen) {
  draw(frame, screen, screen_size_, timestamps_.get());
  throw_if_invalid();
}

bool NativeDevice::submit(const Frame& frame) {
  compiling_.clear();
  throw_if_invalid();
  if (lost_) return false;
  if (timestamps_) {
    LB_ASSERT(frame.passes.size() <= max_timed_passes);
    timed_passes_.clear();
    for (const Pass& pass : frame.passes) timed_passes_.push_back({pass.name});
  }
  if (!surface_) {
    draw_to(frame, offscreen_.get());
    return !lost_;
  }
  WGPUSurfaceTexture next{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  const Owned<WGPUTexture, wgpuTextureRelease> screen(next.texture);
  if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
      next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    configure(surface_.get(), screen_size_);  // the window changed under us
    return false;
  }
  draw_to(frame, screen.get());
  if (!lost_) wgpuSurfacePresent(surface_.get());
  return !lost_;
}

void NativeDevice::wait_until_idle() {
  compiling_.clear();
  if (!lost_) wgpuDevicePoll(device(), 1, nullptr);
}

NativeDevice::Readback NativeDevice::create_readback(size_t bytes) {
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                        .size = bytes};
  return Readback(wgpuDeviceCreateBuffer(device(), &descriptor));
}

const uint8_t* NativeDevice::map(const Readback& buffer, size_t bytes) {
  wgpuBufferMapAsync(buffer.get(), WGPUMapMode_Read, 0, bytes,
                     {.callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {}});
  wait_until_idle();
  throw_if_invalid();
  if (lost_) throw std::runtime_error("the GPU was lost");
  return static_cast<const uint8_t*>(wgpuBufferGetConstMappedRange(buffer.get(), 0, bytes));
}

std::vector<uint8_t> NativeDevice::read_screen() {
  compiling_.clear();
  constexpr uint32_t row_alignment = 256;
  const WGPUExtent3D extent{static_cast<uint32_t>(screen_size_.x),
                            static_cast<uint32_t>(screen_size_.y), 1};
  const size_t row_bytes = size_t{4} * extent.width;
  const size_t padded_bytes = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
  const Readback readback = create_readback(padded_bytes * extent.height);
  const WGPUTexelCopyTextureInfo source{.texture = offscreen_.get()};
  const WGPUTexelCopyBufferInfo destination{{0, static_cast<uint32_t>(padded_bytes), extent.height},
                                            readback.get()};
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device(), nullptr);
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &extent);
  run(encoder);
  const uint8_t* padded = map(readback, padded_bytes * extent.height);
  std::vector<uint8_t> pixels(row_bytes * extent.height);
  for (size_t row = 0; row < extent.height; ++row) {
    std::memcpy(&pixels[row * row_bytes], padded + row * padded_bytes, row_bytes);
  }
  return pixels;
}

bool NativeDevice::start_timing_passes() {
  if (wgpuDeviceHasFeature(device(), WGPUFeatureName_TimestampQuery) == 0) return false;
  const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp,
                                          .count = 2 * max_timed_passes};
  timestamps_.reset(wgpuDeviceCreateQuerySet(device(), &descriptor));
  return true;
}

std::vector<PassTime> NativeDevice::last_frames_pass_times() {
  std::vector<uint64_t> ticks(2 * timed_passes_.size());
  const size_t bytes = ticks.size() * sizeof(uint64_t);
  const WGPUBufferDescriptor descriptor{
      .usage = WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, .size = bytes};
  const Readback resolved(wgpuDeviceCreateBuffer(device(), &descriptor));
  const Readback readback = create_readback(bytes);
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device(), nullptr);
  wgpuCommandEncoderResolveQuerySet(encoder, timestamps_.get(), 0,
                                    static_cast<uint32_t>(ticks.size()), resolved.get(), 0);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved.get(), 0, readback.get(), 0, bytes);
  run(encoder);
  std::memcpy(ticks.data(), map(readback, bytes), bytes);
  const double ms_per_tick = wgpuQueueGetTimestampPeriod(queue()) * 1e-6;
  for (size_t i = 0; i < timed_passes_.size(); ++i) {
    timed_passes_[i].ms = static_cast<double>(ticks[2 * i + 1] - ticks[2 * i]) * ms_per_tick;
  }
  return timed_passes_;
}

}  // namespace lowbeam::gpu
