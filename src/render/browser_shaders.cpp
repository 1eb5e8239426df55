#include <emscripten/em_js.h>

#include "render/shaders.hpp"

// The page fetches them, so that nobody downloads both languages. They are ASCII.
// clang-format off
EM_JS(size_t, shader_bytes, (const char* file), {
  return Module['shaders'][UTF8ToString(file)]?.length ?? 0;
})

EM_JS(void, copy_shader, (const char* file, char* out), {
  HEAPU8.set(new TextEncoder().encode(Module['shaders'][UTF8ToString(file)]), out);
})
// clang-format on

namespace lowbeam {

gpu::Shader shader_named(std::string_view name) {
  const auto source = [&](const char* ending) {
    const std::string file = std::string(name) + ending;
    std::string text(shader_bytes(file.c_str()), ' ');
    copy_shader(file.c_str(), text.data());
    return text;
  };
  return {name, source(".wgsl"), source(".vert"), source(".frag")};
}

}  // namespace lowbeam
