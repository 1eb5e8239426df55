#pragma once

#include <span>
#include <vector>

#include "audio/voice.hpp"

// A bank as one array, in which form it crosses to a browser's audio thread.
namespace lowbeam {

std::vector<float> pack(const EngineBank& bank);
// `packed` must have come from `pack`.
EngineBank unpack(std::span<const float> packed);

}  // namespace lowbeam
