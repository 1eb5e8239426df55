#include "gpu/webgl/state.hpp"

#include <utility>

namespace lowbeam::gpu {
namespace {

template <typename Value>
bool changes(Value& held, const Value& wanted) {
  return std::exchange(held, wanted) != wanted;
}

void set_enabled(GLenum feature, bool enabled) { (enabled ? glEnable : glDisable)(feature); }

}  // namespace

void GlState::use_program(GLuint program) {
  if (changes(program_, program)) glUseProgram(program);
}

void GlState::set_blend(Blend blend) {
  if (changes(blend_, blend)) set_enabled(GL_BLEND, blend == Blend::Premultiplied);
}

void GlState::set_cull(Cull cull) {
  if (changes(culls_, cull != Cull::None)) set_enabled(GL_CULL_FACE, culls_);
  if (culls_ && changes(culled_face_, cull)) glCullFace(cull == Cull::Front ? GL_FRONT : GL_BACK);
}

void GlState::set_depth_writes(bool on) {
  if (changes(writes_depth_, on)) glDepthMask(on ? GL_TRUE : GL_FALSE);
}

void GlState::set_viewport(const Viewport& viewport) {
  if (!changes(viewport_, viewport)) return;
  glViewport(viewport.origin.x, viewport.origin.y, viewport.size.x, viewport.size.y);
}

void GlState::bind_uniforms(GLuint slot, GLuint buffer, size_t offset, size_t size) {
  if (!changes(uniforms_[slot], {buffer, offset, size})) return;
  glBindBufferRange(GL_UNIFORM_BUFFER, slot, buffer, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(size));
}

void GlState::bind_texture(GLuint slot, GLenum target, GLuint texture) {
  if (!changes(textures_[slot], texture)) return;
  glActiveTexture(GL_TEXTURE0 + slot);
  glBindTexture(target, texture);
}

}  // namespace lowbeam::gpu
