#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// Where a car was through one run. It holds poses and not inputs, so it costs no second simulation
// and outlasts any change to the handling.
class Ghost {
 public:
  Ghost() = default;
  // Throws InputError.
  static Ghost unpack(std::string_view text);
  std::string packed() const;

  // At every step of the run, which may go back to an earlier one.
  void record(uint32_t step, const Pose& pose);
  // None once the run has ended.
  std::optional<Pose> at(double step) const;

 private:
  std::vector<Pose> poses_;
};

}  // namespace lowbeam
