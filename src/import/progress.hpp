#pragma once

#include <functional>
#include <string_view>

namespace lowbeam {

// Told as each stage of a long job begins, with the share of the whole job that is done.
using Progress = std::function<void(std::string_view stage, float share)>;

// For a job that is one part of a longer one. `whole` must outlive the result.
inline Progress part_of(const Progress& whole, float from, float to) {
  return [&whole, from, to](std::string_view stage, float share) {
    whole(stage, from + (to - from) * share);
  };
}

}  // namespace lowbeam
