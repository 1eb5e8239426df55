#pragma once

#include <array>

#include <GLES3/gl3.h>

#include "gpu/device.hpp"

namespace lowbeam::gpu {

// What the context was last told, from one frame to the next, so that it is told only of changes.
// It goes by names, which Emscripten never gives twice.
class GlState {
 public:
  static constexpr size_t slot_count = 31;  // the next texture unit is for uploads

  void use_program(GLuint program);
  void set_blend(Blend blend);
  void set_cull(Cull cull);
  void set_depth_writes(bool on);
  void set_viewport(const Viewport& viewport);
  void bind_uniforms(GLuint slot, GLuint buffer, size_t offset, size_t size);
  void bind_texture(GLuint slot, GLenum target, GLuint texture);

 private:
  struct Range {
    GLuint buffer = 0;
    size_t offset = 0;
    size_t size = 0;

    bool operator==(const Range&) const = default;
  };

  // These start as a new context has them.
  GLuint program_ = 0;
  Blend blend_ = Blend::Opaque;
  bool culls_ = false;
  Cull culled_face_ = Cull::Back;
  bool writes_depth_ = true;
  Viewport viewport_;
  std::array<Range, slot_count> uniforms_{};
  std::array<GLuint, slot_count> textures_{};
};

}  // namespace lowbeam::gpu
