#pragma once

#include <array>
#include <optional>

#include <GLES3/gl3.h>

#include "gpu/webgl/state.hpp"

// WebGL's objects behind the device's handles. Slot n is uniform binding n or texture unit n.
namespace lowbeam::gpu {

inline constexpr GLenum upload_unit = GL_TEXTURE0 + GlState::slot_count;

// GL takes offsets into buffers as pointers.
inline const void* as_pointer(size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

struct GlBuffer final : Buffer {
  GlBuffer(Counters& counters, BufferKind kind, size_t bytes);
  ~GlBuffer() override;
  void write(size_t offset, std::span<const std::byte> bytes) const;

  Footprint footprint;
  GLenum target;
  GLuint name = 0;
};

inline GLuint name_of(const Buffer* buffer) { return static_cast<const GlBuffer*>(buffer)->name; }

// One that is drawn to and never sampled is a renderbuffer.
struct GlTexture final : Texture {
  GlTexture(Counters& counters, const TextureDesc& desc, bool can_filter_anisotropically);
  ~GlTexture() override;
  void write(const TextureRegion& region, std::span<const std::byte> texels) const;
  // Attaches it to the bound framebuffer.
  void attach(int layer) const;

  Footprint footprint;
  TextureDesc desc;
  GLenum target;
  GLuint name = 0;
  // One for each layer, made when a pass first draws to it.
  mutable std::vector<GLuint> framebuffers = std::vector<GLuint>(desc.layers);
};

struct GlBindings final : Bindings {
  std::vector<Binding> bindings;
};

class GlPipeline final : public Pipeline {
 public:
  explicit GlPipeline(const PipelineDesc& desc);
  ~GlPipeline() override;

  bool is_linked() const { return vertex_array_ != 0; }
  void finish_linking(GlState& state) const;
  void use(GlState& state, const Frame& frame) const;
  // Only the slots that its shaders read.
  void bind(GlState& state, const GlBindings& group) const;
  // With it in use, and the instance buffer bound.
  void point_at_instances(uint32_t offset) const;

 private:
  void point_at_geometry(const Frame& frame) const;

  PipelineDesc desc_;
  GLuint program_;
  mutable GLuint vertex_array_ = 0;
  mutable std::vector<GLuint> read_slots_;
  // Where its vertex array points.
  mutable std::array<GLuint, 3> buffers_{};
  mutable std::optional<uint32_t> instance_offset_;
};

}  // namespace lowbeam::gpu
