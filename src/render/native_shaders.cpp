#include "core/embedded.hpp"
#include "render/shaders.hpp"

namespace lowbeam {

std::span<const EmbeddedFile> built_in_shaders();

gpu::Shader shader_named(std::string_view name) {
  return {name, std::string(find_file(built_in_shaders(), name))};
}

}  // namespace lowbeam
