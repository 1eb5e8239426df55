#include "gpu/webgpu/browser_device.hpp"

#include <emscripten/html5_webgpu.h>

namespace lowbeam::gpu {

BrowserDevice::BrowserDevice(DeviceInfo info, const char* canvas)
    : instance_(wgpuCreateInstance(nullptr)) {
  info_ = std::move(info);
  info_.api = "webgpu";
  const WGPUSurfaceDescriptorFromCanvasHTMLSelector source{
      {.sType = WGPUSType_SurfaceDescriptorFromCanvasHTMLSelector}, canvas};
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  surface_.reset(wgpuInstanceCreateSurface(instance_.get(), &descriptor));
  adopt(emscripten_webgpu_get_device(), wgpuSurfaceGetPreferredFormat(surface_.get(), nullptr));
}

void BrowserDevice::resize_screen(Int2 size) {
  screen_size_ = size;
  configure(surface_.get(), size);
}

void BrowserDevice::submit(const Frame& frame) {
  WGPUSurfaceTexture next{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  const Owned<WGPUTexture, wgpuTextureRelease> screen(next.texture);
  if (screen) draw(frame, screen.get(), screen_size_, nullptr);
}

}  // namespace lowbeam::gpu
