#pragma once

#include <memory>

#include "render/frame_uniforms.hpp"

namespace lowbeam {

// The uniforms on the CPU, and their copy on the GPU.
class UniformBuffer {
 public:
  explicit UniformBuffer(gpu::Device& device)
      : buffer_(device.create_buffer(gpu::BufferKind::Uniforms, sizeof(Uniforms))) {}

  Uniforms& values() const { return *values_; }

  // `block` is a member of `values()`.
  gpu::Binding bind(const auto& block) const {
    const ptrdiff_t offset = reinterpret_cast<const std::byte*>(&block) -
                             reinterpret_cast<const std::byte*>(values_.get());
    return {.buffer = buffer_.get(), .offset = static_cast<size_t>(offset), .size = sizeof(block)};
  }

  void upload(gpu::Device& device) const {
    device.write(*buffer_, 0, std::as_bytes(std::span(values_.get(), 1)));
  }

 private:
  std::unique_ptr<Uniforms> values_ = std::make_unique<Uniforms>();
  std::unique_ptr<gpu::Buffer> buffer_;
};

}  // namespace lowbeam
