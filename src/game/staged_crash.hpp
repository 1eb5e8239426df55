#pragma once

#include "game/drive.hpp"

namespace lowbeam {

// For pictures of wrecks: throws the car at the nearest thing that is a few metres off, and lets
// the drive run on for `seconds`. Throws InputError where there is nothing to hit.
void stage_crash(Drive& drive, float kmh, double seconds);

}  // namespace lowbeam
