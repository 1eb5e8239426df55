#pragma once

#include "gpu/device.hpp"

namespace lowbeam {

// `name` is a literal. In a browser it has only the language of the API in use.
gpu::Shader shader_named(std::string_view name);

}  // namespace lowbeam
