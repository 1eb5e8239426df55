#pragma once

#include "game/drive.hpp"

namespace lowbeam {

// For pictures of wrecks: drives on until something is a few metres off, throws the car at it, and
// lets `seconds` pass. Throws InputError where there is nothing to hit.
void stage_crash(Drive& drive, float kmh, double seconds);

}  // namespace lowbeam
