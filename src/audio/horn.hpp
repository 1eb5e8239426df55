#pragma once

#include "audio/signal.hpp"

namespace lowbeam {

// Two diaphragms a major third apart, whose trumpets ring near 2.5 kHz.
class Horn {
 public:
  // `hz` is the lower note, and `strength` is 1 beside it.
  void add(Stereo& out, float hz, float strength, float pan = 0) {
    constexpr std::array harmonics{0.8f,  1.0f,  -0.55f, 0.4f,  -0.55f,
                                   -0.6f, 0.35f, 0.18f,  -0.1f, 0.05f};
    const float level = 0.06f * strength;
    if (level > 0) hz_ = hz;  // it keeps its note as it dies
    notes_[0].add(out, hz_, harmonics, level, pan - 0.1f);
    notes_[1].add(out, hz_ * 1.24f, harmonics, level, pan + 0.1f);
  }

 private:
  std::array<Tone, 2> notes_;
  float hz_ = 0;
};

}  // namespace lowbeam
