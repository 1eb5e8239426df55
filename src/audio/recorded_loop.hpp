#pragma once

#include "audio/voice.hpp"
#include "audio/wav.hpp"

namespace lowbeam {

// Throws InputError for a recording that is silent or too short.
EngineLoop loop_from(Recording recording, float rpm, bool loaded);

}  // namespace lowbeam
