#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace lowbeam {

// On standard error: one line that is redrawn on a terminal, and elsewhere a line for each stage.
// Those wait for a while, so that a quick refusal is the only line.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::string_view stage, float share);

 private:
  bool redraws_;
  std::chrono::steady_clock::time_point quiet_until_;
  std::string stage_;
  std::string waiting_;
};

}  // namespace lowbeam
