#include "gpu/webgpu/browser_device.hpp"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgpu.h>

// Emscripten remembers the first device that it was given, and would hand it out again after a
// loss.
EM_JS(void, forget_previous_device, (), { WebGPU.preinitializedDeviceId = undefined; })

namespace lowbeam::gpu {

namespace {

template <auto Member, typename Handle>
void fill_slot(WGPUCreatePipelineAsyncStatus status, Handle pipeline, const char* message,
               void* held) {
  const std::unique_ptr<PipelineSlot> slot(static_cast<PipelineSlot*>(held));
  (**slot.*Member).reset(pipeline);
  if (status != WGPUCreatePipelineAsyncStatus_Success) {
    (*slot)->failure = std::string("a shader did not compile: ") + message;
  }
}

}  // namespace

BrowserDevice::BrowserDevice(DeviceInfo info, const char* canvas)
    : instance_(wgpuCreateInstance(nullptr)) {
  info_ = std::move(info);
  info_.api = "webgpu";
  const WGPUSurfaceDescriptorFromCanvasHTMLSelector source{
      {.sType = WGPUSType_SurfaceDescriptorFromCanvasHTMLSelector}, canvas};
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  surface_.reset(wgpuInstanceCreateSurface(instance_.get(), &descriptor));
  forget_previous_device();
  adopt(emscripten_webgpu_get_device(), wgpuSurfaceGetPreferredFormat(surface_.get(), nullptr));
}

void BrowserDevice::resize_screen(Int2 size) {
  screen_size_ = size;
  configure(surface_.get(), size);
}

// In the background, where a browser compiles several at once.
void BrowserDevice::compile(const WGPURenderPipelineDescriptor& descriptor,
                            const PipelineSlot& slot) {
  wgpuDeviceCreateRenderPipelineAsync(device(), &descriptor, fill_slot<&CompiledPipeline::handle>,
                                      new PipelineSlot(slot));
}

void BrowserDevice::compile(const WGPUComputePipelineDescriptor& descriptor,
                            const PipelineSlot& slot) {
  wgpuDeviceCreateComputePipelineAsync(device(), &descriptor, fill_slot<&CompiledPipeline::compute>,
                                       new PipelineSlot(slot));
}

void BrowserDevice::flush() { wgpuQueueSubmit(queue(), 0, nullptr); }

bool BrowserDevice::submit(const Frame& frame) {
  if (!is_compiled(frame)) return false;
  WGPUSurfaceTexture next{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  const Owned<WGPUTexture, wgpuTextureRelease> screen(next.texture);
  if (screen) draw(frame, screen.get(), screen_size_, nullptr);
  return screen != nullptr;
}

}  // namespace lowbeam::gpu
