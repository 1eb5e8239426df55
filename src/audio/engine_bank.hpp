#pragma once

#include <span>

#include "audio/voice.hpp"

namespace lowbeam {

// Loops at `speeds` engine speeds from idle to the redline, each with the throttle shut and open.
EngineBank generate_bank(const EngineDesign& design, size_t speeds = max_engine_loops / 2);

// Gives `samples` a mean of 0 and an RMS of 1. Returns the RMS that they had.
float normalise(std::span<float> samples);

}  // namespace lowbeam
