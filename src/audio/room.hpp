#pragma once

#include "audio/signal.hpp"

namespace lowbeam {

// The echo of walls and a roof: four delays that feed one another.
class Room {
 public:
  // Adds `level` of the echo of `sound` to it.
  void add_echo(Stereo& sound, float level);

 private:
  static constexpr size_t line_size = 4096;

  std::array<std::array<float, 4>, line_size> lines_{};
  std::array<float, 4> dulled_{};
  size_t at_ = 0;
  Fader fader_;
};

// Keeps every sample within the ceiling. It holds the sound back by a block, and so can turn down
// smoothly before a peak arrives.
class Limiter {
 public:
  static constexpr float ceiling = 0.89f;  // -1 dB

  Stereo pass(const Stereo& in);

 private:
  Stereo held_;
  float held_limit_ = 1;
  float gain_ = 1;
};

}  // namespace lowbeam
