#pragma once

#include "core/random.hpp"
#include "gpu/device.hpp"

namespace lowbeam {

// Takes everything, counts it, and draws nothing.
class NullDevice final : public gpu::Device {
 public:
  std::unique_ptr<gpu::Buffer> create_buffer(gpu::BufferKind /*kind*/, size_t /*bytes*/) override {
    return make<gpu::Buffer>();
  }
  std::unique_ptr<gpu::Texture> create_texture(const gpu::TextureDesc& /*desc*/) override {
    return make<gpu::Texture>();
  }
  std::unique_ptr<gpu::Bindings> create_bindings(
      std::span<const gpu::Slot> /*slots*/, std::span<const gpu::Binding> /*bindings*/) override {
    return make<gpu::Bindings>();
  }
  std::unique_ptr<gpu::Pipeline> create_pipeline(const gpu::PipelineDesc& /*desc*/) override {
    ++counters_.pipelines;
    return make<gpu::Pipeline>();
  }
  void write(const gpu::Buffer& /*buffer*/, size_t /*offset*/,
             std::span<const std::byte> bytes) override {
    ++counters_.buffer_writes;
    buffer_bytes_written += bytes.size();
  }
  void write(const gpu::Texture& /*texture*/, const gpu::TextureRegion& /*region*/,
             std::span<const std::byte> texels) override {
    ++texture_writes;
    texel_hash = hash_bytes(texels, texel_hash);
  }
  void resize_screen(Int2 /*size*/) override {}
  bool submit(const gpu::Frame& frame) override {
    for (const gpu::Pass& pass : frame.passes) counters_.draws += pass.draws.size();
    ++frames;
    return true;
  }

  int frames = 0;
  int resources_made = 0;
  size_t buffer_bytes_written = 0;
  int texture_writes = 0;
  uint64_t texel_hash = 0;

 private:
  template <typename Resource>
  std::unique_ptr<Resource> make() {
    ++resources_made;
    return std::make_unique<Resource>();
  }
};

}  // namespace lowbeam
