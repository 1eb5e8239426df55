#pragma once

#include "gpu/webgpu/webgpu_device.hpp"

namespace lowbeam::gpu {

// WebGPU in a browser. The page's script requests the device, since that takes promises, and leaves
// it in `Module.preinitializedWebGPUDevice`. It also watches for its loss.
class BrowserDevice final : public WebGpuDevice {
 public:
  // `canvas` is a selector, or a key of Emscripten's `specialHTMLTargets`.
  BrowserDevice(DeviceInfo info, const char* canvas);

  void resize_screen(Int2 size) override;
  void flush() override;
  bool submit(const Frame& frame) override;

 protected:
  void compile(const WGPURenderPipelineDescriptor& descriptor, const PipelineSlot& slot) override;
  void compile(const WGPUComputePipelineDescriptor& descriptor, const PipelineSlot& slot) override;

 private:
  Owned<WGPUInstance, wgpuInstanceRelease> instance_;
  Owned<WGPUSurface, wgpuSurfaceRelease> surface_;
  Int2 screen_size_{0};
};

}  // namespace lowbeam::gpu
