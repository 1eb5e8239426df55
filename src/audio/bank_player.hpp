#pragma once

#include "audio/signal.hpp"
#include "audio/voice.hpp"

namespace lowbeam {

// Plays a bank at any revs and load, by blending the nearest loops. They all turn with one crank,
// so their pulses coincide.
class BankPlayer {
 public:
  // `pitch` scales every frequency, as the Doppler effect does.
  Mono play(const EngineBank& bank, float rpm, float load, float pitch = 1);

 private:
  double cycles_ = 0;
  std::array<float, max_engine_loops> weights_{};
};

}  // namespace lowbeam
