#include "gpu/webgl/resources.hpp"

#include <array>
#include <format>
#include <stdexcept>
#include <utility>

#include <emscripten/html5.h>

namespace lowbeam::gpu {
namespace {

constexpr GLenum max_anisotropy_parameter = 0x84fe;  // of EXT_texture_filter_anisotropic

struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

GlFormat gl_format(Format format) {
  constexpr std::array<GlFormat, 8> formats{{{},
                                             {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
                                             {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                             {GL_R11F_G11F_B10F},
                                             {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
                                             {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                                             {GL_DEPTH_COMPONENT16},
                                             {GL_DEPTH_COMPONENT24}}};
  return formats[static_cast<size_t>(format)];
}

GLenum target_of(BufferKind kind) {
  constexpr std::array<GLenum, 3> targets{GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
                                          GL_UNIFORM_BUFFER};
  return targets[static_cast<size_t>(kind)];
}

GLenum target_of(const TextureDesc& desc) {
  if (desc.sampling == Sampling::None) return GL_RENDERBUFFER;
  if (desc.is_volume) return GL_TEXTURE_3D;
  return desc.layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void set_sampling(GLenum target, const TextureDesc& desc, bool can_filter_anisotropically) {
  const GLint filter = desc.sampling == Sampling::Texels ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                  desc.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    glTexParameteri(target, axis, repeats(desc.sampling) ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  }
  if (desc.sampling == Sampling::Compare) {
    glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }
  if (desc.sampling == Sampling::Anisotropic && can_filter_anisotropically) {
    glTexParameteri(target, max_anisotropy_parameter, anisotropy);
  }
}

void attach_shader(GLuint program, GLenum stage, std::string source, std::string_view switched_on) {
  const std::string off = std::format("const bool {} = false", switched_on);
  if (const size_t place = source.find(off); place != std::string::npos) {
    source.replace(place, off.size(), std::format("const bool {} = true", switched_on));
  }
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

// Returns whether that stage of the program reads the slot.
bool connect(GLuint program, GLuint slot, Slot kind, std::string_view stage) {
  const std::string name = std::format("_group_0_binding_{}_{}", 2 * slot, stage);
  if (kind == Slot::Uniforms) {
    const GLuint block = glGetUniformBlockIndex(program, ("block" + name).c_str());
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, slot);
    return block != GL_INVALID_INDEX;
  }
  const GLint location = glGetUniformLocation(program, name.c_str());
  if (location >= 0) glUniform1i(location, static_cast<GLint>(slot));
  return location >= 0;
}

}  // namespace

GlBuffer::GlBuffer(Counters& counters, BufferKind kind, size_t bytes)
    : footprint(counters, bytes), target(target_of(kind)) {
  glGenBuffers(1, &name);
  glBindBuffer(target, name);
  glBufferData(target, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
}

GlBuffer::~GlBuffer() { glDeleteBuffers(1, &name); }

void GlBuffer::write(size_t offset, std::span<const std::byte> bytes) const {
  glBindBuffer(target, name);
  glBufferSubData(target, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                  bytes.data());
}

GlTexture::GlTexture(Counters& counters, const TextureDesc& desc, bool can_filter_anisotropically)
    : footprint(counters, desc), desc(desc), target(target_of(desc)) {
  const GLenum format = gl_format(desc.format).internal;
  if (target == GL_RENDERBUFFER) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(target, name);
    glRenderbufferStorageMultisample(target, desc.samples > 1 ? desc.samples : 0, format,
                                     desc.size.x, desc.size.y);
    return;
  }
  glGenTextures(1, &name);
  glActiveTexture(upload_unit);
  glBindTexture(target, name);
  if (desc.layers > 1) {
    glTexStorage3D(target, desc.levels, format, desc.size.x, desc.size.y, desc.layers);
  } else {
    glTexStorage2D(target, desc.levels, format, desc.size.x, desc.size.y);
  }
  set_sampling(target, desc, can_filter_anisotropically);
}

GlTexture::~GlTexture() {
  glDeleteFramebuffers(desc.layers, framebuffers.data());
  (target == GL_RENDERBUFFER ? glDeleteRenderbuffers : glDeleteTextures)(1, &name);
}

void GlTexture::write(const TextureRegion& region, std::span<const std::byte> texels) const {
  const GlFormat format = gl_format(desc.format);
  glActiveTexture(upload_unit);
  glBindTexture(target, name);
  if (desc.layers > 1) {
    glTexSubImage3D(target, region.level, region.origin.x, region.origin.y, region.layer,
                    region.size.x, region.size.y, region.layers, format.channels, format.type,
                    texels.data());
  } else {
    glTexSubImage2D(target, region.level, region.origin.x, region.origin.y, region.size.x,
                    region.size.y, format.channels, format.type, texels.data());
  }
}

void GlTexture::attach(int layer) const {
  const GLenum point = desc.format == Format::Depth16 || desc.format == Format::Depth24
                           ? GL_DEPTH_ATTACHMENT
                           : GL_COLOR_ATTACHMENT0;
  if (target == GL_RENDERBUFFER) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, target, name);
  } else if (desc.layers > 1) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, point, name, 0, layer);
  } else {
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, target, name, 0);
  }
}

GlPipeline::GlPipeline(const PipelineDesc& desc) : desc_(desc), program_(glCreateProgram()) {
  // naga turns the picture upside down, which puts a texture's rows in WebGPU's order. A canvas
  // wants it the right way up.
  std::string vertex = std::move(desc_.shader.vertex_glsl);
  if (desc.targets.colour == Format::Screen) vertex[vertex.rfind("-gl_Position.y")] = '+';
  attach_shader(program_, GL_VERTEX_SHADER, std::move(vertex), desc.switched_on);
  attach_shader(program_, GL_FRAGMENT_SHADER, std::move(desc_.shader.fragment_glsl),
                desc.switched_on);
  glLinkProgram(program_);
}

GlPipeline::~GlPipeline() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

// Asking anything of a program waits for its link, so this is left until it is first used.
void GlPipeline::finish_linking(GlState& state) const {
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  // Nothing links in a lost context, which is no fault of the shader's, and the page rebuilds it.
  if (linked == GL_FALSE &&
      !emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())) {
    std::array<char, 512> log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw std::runtime_error(
        std::format("the shader \"{}\" did not link: {}", desc_.shader.name, log.data()));
  }
  state.use_program(program_);
  for (GLuint slot = 0; slot < desc_.slots.size(); ++slot) {
    const bool vertices_read = connect(program_, slot, desc_.slots[slot], "vs");
    const bool fragments_read = connect(program_, slot, desc_.slots[slot], "fs");
    if (vertices_read || fragments_read) read_slots_.push_back(slot);
  }
  glGenVertexArrays(1, &vertex_array_);
}

// With its vertex array bound.
void GlPipeline::point_at_geometry(const Frame& frame) const {
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name_of(frame.indices));
  glBindBuffer(GL_ARRAY_BUFFER, name_of(frame.vertices));
  GLsizei stride = 0;
  for (const Attribute attribute : desc_.attributes) {
    stride += static_cast<GLsizei>(bytes_of(attribute));
  }
  GLuint location = 0;
  size_t offset = 0;
  for (const Attribute attribute : desc_.attributes) {
    const bool bytes = attribute == Attribute::Bytes4;
    glVertexAttribPointer(location,
                          bytes ? 4 : static_cast<GLint>(bytes_of(attribute) / sizeof(float)),
                          bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes ? GL_TRUE : GL_FALSE, stride,
                          as_pointer(offset));
    glEnableVertexAttribArray(location++);
    offset += bytes_of(attribute);
  }
  for (uint32_t i = 0; i < desc_.instance_vec4s; ++i) {
    glVertexAttribDivisor(location, 1);
    glEnableVertexAttribArray(location++);
  }
  glBindBuffer(GL_ARRAY_BUFFER, name_of(frame.instances));
}

void GlPipeline::use(GlState& state, const Frame& frame) const {
  state.use_program(program_);
  state.set_blend(desc_.blend);
  state.set_cull(desc_.cull);
  state.set_depth_writes(desc_.writes_depth);
  glBindVertexArray(vertex_array_);
  // A pipeline outlives the meshes of one world or car.
  const std::array buffers{name_of(frame.vertices), name_of(frame.indices),
                           name_of(frame.instances)};
  if (std::exchange(buffers_, buffers) == buffers) return;
  point_at_geometry(frame);
  instance_offset_.reset();
}

void GlPipeline::bind(GlState& state, const GlBindings& group) const {
  for (const GLuint slot : read_slots_) {
    const Binding& binding = group.bindings[slot];
    if (const auto* texture = static_cast<const GlTexture*>(binding.texture)) {
      state.bind_texture(slot, texture->target, texture->name);
    } else {
      state.bind_uniforms(slot, name_of(binding.buffer), binding.offset, binding.size);
    }
  }
}

// WebGL2 has no first instance, so the attributes move instead.
void GlPipeline::point_at_instances(uint32_t offset) const {
  if (std::exchange(instance_offset_, offset) == offset) return;
  const auto stride = static_cast<GLsizei>(desc_.instance_vec4s * sizeof(Vec4));
  for (uint32_t i = 0; i < desc_.instance_vec4s; ++i) {
    glVertexAttribPointer(desc_.attributes.size() + i, 4, GL_FLOAT, GL_FALSE, stride,
                          as_pointer(offset + i * sizeof(Vec4)));
  }
}

}  // namespace lowbeam::gpu
