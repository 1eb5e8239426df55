#include "app/cli/progress_bar.hpp"

#include <cmath>
#include <format>
#include <iostream>
#include <utility>

#include <unistd.h>

namespace lowbeam {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar()
    : redraws_(isatty(STDERR_FILENO) != 0),
      quiet_until_(std::chrono::steady_clock::now() + std::chrono::seconds(2)) {}

ProgressBar::~ProgressBar() {
  if (redraws_) std::cerr << wipe_line;
}

void ProgressBar::show(std::string_view stage, float share) {
  constexpr int width = 30;
  const std::string line =
      std::format("[{:<{}}] {:3.0f}% {}", std::string(std::lround(share * width), '#'), width,
                  100 * share, stage);
  if (redraws_) {
    std::cerr << wipe_line << line;
    return;
  }
  if (stage != stage_) waiting_ += line + '\n';
  if (share == 1 || std::chrono::steady_clock::now() > quiet_until_) {
    std::cerr << std::exchange(waiting_, {});
  }
  stage_ = stage;
}

}  // namespace lowbeam
