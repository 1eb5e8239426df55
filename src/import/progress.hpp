#pragma once

#include <functional>
#include <string_view>

namespace lowbeam {

// Told as each stage of a long job begins, with the share of the whole job that is done.
using Progress = std::function<void(std::string_view stage, float share)>;

}  // namespace lowbeam
