#pragma once

#include <cstdint>

namespace lowbeam {

// What a tyre rolls on.
enum class Surface : uint8_t { Asphalt, Gravel, Grass };

}  // namespace lowbeam
