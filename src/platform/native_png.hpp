#pragma once

#include <span>
#include <string>

#include "core/math.hpp"

namespace lowbeam {

std::string encode_png(Int2 size, std::span<const std::byte> rgba);

}  // namespace lowbeam
