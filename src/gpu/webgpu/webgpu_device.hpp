#pragma once

#include <functional>
#include <map>

#include "gpu/device.hpp"
#include "gpu/webgpu/api.hpp"

namespace lowbeam::gpu {

struct CompiledPipeline {
  Owned<WGPURenderPipeline, wgpuRenderPipelineRelease> handle;
  Owned<WGPUComputePipeline, wgpuComputePipelineRelease> compute;
  std::string failure;
};
using PipelineSlot =
    std::shared_ptr<CompiledPipeline>;  // shared, since an answer may outlive its asker

// The drawing that is the same on every WebGPU. A subclass finds the device and owns the screen.
class WebGpuDevice : public Device {
 public:
  std::unique_ptr<Buffer> create_buffer(BufferKind kind, size_t bytes) override;
  std::unique_ptr<Texture> create_texture(const TextureDesc& desc) override;
  std::unique_ptr<Bindings> create_bindings(std::span<const Slot> slots,
                                            std::span<const Binding> bindings) override;
  std::unique_ptr<Pipeline> create_pipeline(const PipelineDesc& desc) override;
  void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) override;
  void write(const Texture& texture, const TextureRegion& region,
             std::span<const std::byte> texels) override;

 protected:
  // Work on a pipeline, which may go on beside the caller until the next frame is submitted.
  virtual void start(const std::function<void()>& work) { work(); }
  // Fills the slot, now or later.
  virtual void compile(const WGPURenderPipelineDescriptor& descriptor,
                       const PipelineSlot& slot) = 0;
  virtual void compile(const WGPUComputePipelineDescriptor& descriptor,
                       const PipelineSlot& slot) = 0;
  // Nothing is submitted while this is false.
  virtual bool is_sound() const { return true; }
  // Throws if a pipeline that the frame needs has failed.
  static bool is_compiled(const Frame& frame);

  void adopt(WGPUDevice device, WGPUTextureFormat screen_format);
  // With `timestamps`, pass n writes its start and end at 2n and 2n + 1.
  void draw(const Frame& frame, WGPUTexture screen, Int2 screen_size, WGPUQuerySet timestamps);
  void configure(WGPUSurface surface, Int2 size);
  void run(WGPUCommandEncoder encoder);

  WGPUDevice device() const { return device_.get(); }
  WGPUQueue queue() const { return queue_.get(); }
  WGPUTextureFormat api_format(Format format) const;

 private:
  void build_pipeline(const PipelineDesc& desc, WGPUBindGroupLayout group,
                      const PipelineSlot& slot);
  WGPUBindGroupLayout layout_of(std::span<const Slot> slots);
  WGPUSampler sampler_for(Sampling sampling);

  Owned<WGPUDevice, wgpuDeviceRelease> device_;
  Owned<WGPUQueue, wgpuQueueRelease> queue_;
  WGPUTextureFormat screen_format_ = WGPUTextureFormat_Undefined;
  std::map<std::vector<Slot>, Owned<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>> layouts_;
  std::map<Sampling, Owned<WGPUSampler, wgpuSamplerRelease>> samplers_;
};

}  // namespace lowbeam::gpu
