#pragma once

#include <span>
#include <string>

#include "core/embedded.hpp"
#include "gpu/device.hpp"

namespace lowbeam {

std::span<const EmbeddedFile> built_in_shaders();

// `name` must outlive the result.
inline gpu::Shader shader_named(std::string_view name) {
  return {name, find_file(built_in_shaders(), std::string(name) + ".wgsl")};
}

}  // namespace lowbeam
