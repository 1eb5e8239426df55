#pragma once

#include <span>
#include <string>

#include "core/embedded.hpp"
#include "gpu/device.hpp"

namespace lowbeam {

std::span<const EmbeddedFile> built_in_shaders();

// `name` is a literal. Only the browser build has the GLSL.
inline gpu::Shader shader_named(std::string_view name) {
  const auto source = [&](const char* ending) {
    return find_file(built_in_shaders(), std::string(name) + ending);
  };
  return {name, source(".wgsl"), source(".vert"), source(".frag")};
}

}  // namespace lowbeam
