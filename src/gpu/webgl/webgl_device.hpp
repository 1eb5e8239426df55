#pragma once

#include <memory>

#include "gpu/device.hpp"

namespace lowbeam::gpu {

// Null where the browser has no WebGL2, or none that can draw to half floats. `canvas` is a
// selector, or a key of Emscripten's `specialHTMLTargets`. The page's script watches for its loss.
std::unique_ptr<Device> open_webgl_device(const char* canvas);

}  // namespace lowbeam::gpu
