#pragma once

#include <optional>

#include "app/bindings.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// The settings that are not the drive's own.
struct Preferences {
  std::optional<size_t> tier;  // with none, it suits the device
  bool occlusion = true;
  float brightness = 1;  // multiplies the exposure
  float text_scale = 1;
  bool miles = false;
  Volumes volumes;
  Bindings bindings;
};

}  // namespace lowbeam
