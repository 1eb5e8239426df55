#include "gpu/webgl/webgl_device.hpp"

#include <array>

#include <emscripten/html5.h>

#include "gpu/webgl/resources.hpp"

namespace lowbeam::gpu {
namespace {

constexpr GLenum unmasked_renderer = 0x9246;  // of WEBGL_debug_renderer_info

const GlTexture* gl_texture(const Texture* texture) {
  return static_cast<const GlTexture*>(texture);
}

GLuint framebuffer_of(const GlTexture& main, const GlTexture* depth, int layer) {
  GLuint& framebuffer = main.framebuffers[layer];
  if (framebuffer == 0) {
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    main.attach(layer);
    if (depth != nullptr) depth->attach(layer);
  }
  return framebuffer;
}

class WebGlDevice final : public Device {
 public:
  WebGlDevice(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context, const char* canvas)
      : context_(context), canvas_(canvas) {
    emscripten_webgl_make_context_current(context);
  }
  ~WebGlDevice() override { emscripten_webgl_destroy_context(context_); }

  // Returns false if it cannot draw in high dynamic range.
  bool set_up() {
    const auto enable = [this](const char* name) {
      return emscripten_webgl_enable_extension(context_, name);
    };
    if (enable("EXT_color_buffer_float")) {
      info_.slimmest_hdr = Format::Rg11b10Float;
    } else if (!enable("EXT_color_buffer_half_float")) {
      return false;
    }
    can_filter_anisotropically_ = enable("EXT_texture_filter_anisotropic");
    info_.api = "webgl2";
    describe_by_name(info_,
                     reinterpret_cast<const char*>(glGetString(
                         enable("WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER)));
    GLint samples = 0;
    glGetInternalformativ(
        GL_RENDERBUFFER,
        info_.slimmest_hdr == Format::Rg11b10Float ? GL_R11F_G11F_B10F : GL_RGBA16F, GL_SAMPLES, 1,
        &samples);
    info_.max_samples = samples >= 4 ? 4 : 1;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &info_.max_texture_px);

    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glFrontFace(GL_CW);  // since the picture is drawn upside down
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_DEPTH_TEST);  // which passes everything where there is no depth buffer
    return true;
  }

  std::unique_ptr<Buffer> create_buffer(BufferKind kind, size_t bytes) override {
    return std::make_unique<GlBuffer>(counters_, kind, bytes);
  }

  std::unique_ptr<Texture> create_texture(const TextureDesc& desc) override {
    return std::make_unique<GlTexture>(counters_, desc, can_filter_anisotropically_);
  }

  std::unique_ptr<Bindings> create_bindings(std::span<const Slot> /*slots*/,
                                            std::span<const Binding> bindings) override {
    auto group = std::make_unique<GlBindings>();
    group->bindings.assign(bindings.begin(), bindings.end());
    return group;
  }

  std::unique_ptr<Pipeline> create_pipeline(const PipelineDesc& desc) override {
    ++counters_.pipelines;
    return std::make_unique<GlPipeline>(desc);
  }

  void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) override {
    static_cast<const GlBuffer&>(buffer).write(offset, bytes);
    ++counters_.buffer_writes;
  }

  void write(const Texture& texture, const TextureRegion& region,
             std::span<const std::byte> texels) override {
    gl_texture(&texture)->write(region, texels);
  }

  void resize_screen(Int2 size) override {
    screen_size_ = size;
    emscripten_set_canvas_element_size(canvas_, size.x, size.y);
  }

  void flush() override { glFlush(); }

  bool submit(const Frame& frame) override {
    glBindBuffer(GL_ARRAY_BUFFER, name_of(frame.instances));
    const bool has_new_pipeline = finish_linking(frame);
    for (const Pass& pass : frame.passes) {
      draw_pass(frame, pass);
      // A driver compiles more as it first draws, and can overlap one pass's with the next's.
      if (has_new_pipeline) glFlush();
    }
    glBindVertexArray(0);  // so that making an index buffer cannot change a pipeline's
    return true;
  }

 private:
  // Before any draw, which each question to the driver would wait for. Returns whether any had to.
  bool finish_linking(const Frame& frame) {
    bool has_linked = false;
    for (const Pass& pass : frame.passes) {
      for (const Draw& draw : pass.draws) {
        const auto& pipeline = *static_cast<const GlPipeline*>(draw.pipeline);
        if (pipeline.is_linked()) continue;
        pipeline.finish_linking(state_);
        has_linked = true;
      }
    }
    return has_linked;
  }

  void draw_pass(const Frame& frame, const Pass& pass) {
    const GlTexture* main = gl_texture(pass.colour != nullptr ? pass.colour : pass.depth);
    const GLuint resolved =
        pass.resolve == nullptr ? 0 : framebuffer_of(*gl_texture(pass.resolve), nullptr, 0);
    glBindFramebuffer(
        GL_FRAMEBUFFER,
        main == nullptr ? 0 : framebuffer_of(*main, gl_texture(pass.depth), pass.depth_layer));
    const Int2 size = main == nullptr ? screen_size_ : main->desc.size;
    if (pass.depth != nullptr) state_.set_depth_writes(true);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    Draw last;
    for (const Draw& draw : pass.draws) {
      const auto& pipeline = *static_cast<const GlPipeline*>(draw.pipeline);
      if (draw.pipeline != last.pipeline) pipeline.use(state_, frame);
      if (draw.pipeline != last.pipeline || draw.bindings != last.bindings) {
        pipeline.bind(state_, *static_cast<const GlBindings*>(draw.bindings));
      }
      state_.set_viewport(draw.viewport.size.x == 0 ? Viewport{.size = size} : draw.viewport);
      pipeline.point_at_instances(draw.instance_offset);
      glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.indices.count),
                              GL_UNSIGNED_INT, as_pointer(draw.indices.first * sizeof(uint32_t)),
                              static_cast<GLsizei>(draw.instances));
      last = draw;
    }
    counters_.draws += pass.draws.size();

    if (pass.resolve != nullptr) {
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
      glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    }
    // Spares a phone's GPU from writing out what is never read.
    if (pass.colour != nullptr && pass.depth != nullptr) {
      constexpr std::array<GLenum, 2> spent{GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
      glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, pass.resolve == nullptr ? 1 : 2, spent.data());
    }
  }

  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
  const char* canvas_;
  GlState state_;
  Int2 screen_size_{0};
  bool can_filter_anisotropically_ = false;
};

}  // namespace

std::unique_ptr<Device> open_webgl_device(const char* canvas) {
  const EmscriptenWebGLContextAttributes attributes{
      .powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE, .majorVersion = 2};
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
      emscripten_webgl_create_context(canvas, &attributes);
  if (context == 0) return nullptr;
  auto device = std::make_unique<WebGlDevice>(context, canvas);
  if (!device->set_up()) return nullptr;
  return device;
}

}  // namespace lowbeam::gpu
