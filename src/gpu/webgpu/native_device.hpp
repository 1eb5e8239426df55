#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <optional>

#include "core/native_window.hpp"
#include "gpu/webgpu/webgpu_device.hpp"

namespace lowbeam::gpu {

// WebGPU through wgpu-native, on the best GPU there is or else on lavapipe. With no window, the
// screen is a texture that can be read back. A validation error is thrown from `submit`.
class NativeDevice final : public WebGpuDevice {
 public:
  explicit NativeDevice(std::optional<NativeWindow> window = std::nullopt);
  ~NativeDevice() override;

  void resize_screen(Int2 size) override;
  bool submit(const Frame& frame) override;
  // After a loss every call does nothing. Make a new device, and all its resources again.
  bool is_lost() const { return lost_; }

  // Takes the device away, as a driver might.
  void destroy();

  void wait_until_idle();
  // Of every kind, by wgpu's own count.
  size_t count_objects() const;
  // RGBA, top row first. Only without a window.
  std::vector<uint8_t> read_screen();

  // Returns false where the GPU has no timer.
  bool start_timing_passes();
  std::vector<PassTime> last_frames_pass_times();

 protected:
  // wgpu-native aborts the program on a submission that follows an error or a loss.
  bool is_sound() const override { return first_error_.empty() && !lost_; }
  void start(const std::function<void()>& work) override;
  void compile(const WGPURenderPipelineDescriptor& descriptor, const PipelineSlot& slot) override;
  void compile(const WGPUComputePipelineDescriptor& descriptor, const PipelineSlot& slot) override;

 private:
  using Readback = Owned<WGPUBuffer, wgpuBufferRelease>;

  bool find_adapter(const std::optional<NativeWindow>& window);
  void open_device();

  void draw_to(const Frame& frame, WGPUTexture screen);
  void throw_if_invalid();
  Readback create_readback(size_t bytes);
  const uint8_t* map(const Readback& buffer, size_t bytes);

  Owned<WGPUInstance, wgpuInstanceRelease> instance_;
  Owned<WGPUSurface, wgpuSurfaceRelease> surface_;
  Owned<WGPUAdapter, wgpuAdapterRelease> adapter_;
  Owned<WGPUTexture, wgpuTextureRelease> offscreen_;
  Owned<WGPUQuerySet, wgpuQuerySetRelease> timestamps_;
  std::optional<Footprint> screen_footprint_;
  std::vector<PassTime> timed_passes_;
  Int2 screen_size_{0};
  std::mutex reporting_;
  std::string first_error_;  // read only while nothing is compiling
  std::atomic<bool> lost_ = false;
  std::vector<std::future<void>> compiling_;  // clearing it waits for them
};

}  // namespace lowbeam::gpu
