#pragma once

#include <array>
#include <span>

#include "core/random.hpp"

// The parts that every sound is made of. All work a block at a time, and none allocates.
namespace lowbeam {

inline constexpr int sample_rate_hz = 48'000;
inline constexpr size_t block_size = 128;
inline constexpr float sample_s = 1.0f / sample_rate_hz;
inline constexpr float block_s = block_size * sample_s;

using Mono = std::array<float, block_size>;

struct Stereo {
  Mono left{};
  Mono right{};
};

// White noise from -1 to 1.
struct Noise {
  uint32_t state = 1;

  float next() {
    state = state * 1'664'525U + 1'013'904'223U;
    return static_cast<float>(static_cast<int32_t>(state)) * 0x1p-31f;
  }
};

// Falls 6 dB an octave.
class LowPass {
 public:
  explicit LowPass(float hz = 1000) { tune(hz); }
  void tune(float hz) { share_ = 1 - std::exp(-2 * pi * hz * sample_s); }
  float step(float in) { return out_ += (in - out_) * share_; }

 private:
  float share_ = 0;
  float out_ = 0;
};

// A state-variable filter with trapezoidal integrators, which stays stable while it is retuned.
class Resonator {
 public:
  struct Outputs {
    float low;
    float band;  // with a gain of 1 at its peak
  };

  explicit Resonator(float hz = 1000, float q = 0.7f) { tune(hz, q); }

  void tune(float hz, float q) {
    gain_ = std::tan(pi * std::min(hz * sample_s, 0.45f));
    damping_ = 1 / q;
    scale_ = 1 / (1 + gain_ * (gain_ + damping_));
  }

  Outputs step(float in) {
    const float band = scale_ * (band_state_ + gain_ * (in - low_state_));
    const float low = low_state_ + gain_ * band;
    band_state_ = 2 * band - band_state_;
    low_state_ = 2 * low - low_state_;
    return {low, band * damping_};
  }

 private:
  float gain_ = 0;
  float damping_ = 0;
  float scale_ = 0;
  float band_state_ = 0;
  float low_state_ = 0;
};

// Noise round one frequency, with an RMS of about 1. It falls faster above than below, as most
// natural noise does.
class NoiseBand {
 public:
  explicit NoiseBand(uint32_t seed = 0) : noise_{scramble(seed)} {}
  void tune(float hz, float q);
  float next() { return gain_ * top_.step(band_.step(noise_.next()).band); }

 private:
  Noise noise_;
  Resonator band_;
  LowPass top_;
  float gain_ = 0;
};

// Drifts smoothly between -1 and 1, changing course about `hz` times a second.
class Wander {
 public:
  explicit Wander(uint32_t seed) : random_{scramble(seed)} {}
  float next_block(float hz);

 private:
  Random random_;
  float from_ = 0;
  float to_ = 0;
  float progress_ = 1;
};

// Moves `value` as a first-order lag would in one block.
inline float follow(float& value, float target, float time_constant_s) {
  const float gap = target - value;
  return value = std::abs(gap) < 1e-6f ? target
                                       : value + gap * std::min(1.0f, block_s / time_constant_s);
}

// Left and right gains of equal power, both 1 in the middle. `pan` is -1 on the left.
Vec2 pan_gains(float pan);

// Every sound reaches the mix through one of these, so no change of level or place can click.
class Fader {
 public:
  // Returns whether there is anything to hear, and so to add.
  bool aim(float level, float pan = 0);
  void add(const Mono& in, Stereo& out) const;
  void add(const Stereo& in, Stereo& out) const;

 private:
  Vec2 from_{0};
  Vec2 to_{0};
};

// Sustained noise.
class Hiss {
 public:
  explicit Hiss(uint32_t seed = 0) : band_(seed) {}
  void add(Stereo& out, float hz, float q, float level, float pan = 0);

 private:
  NoiseBand band_;
  Fader fader_;
};

// The same from all round: each ear hears its own.
class WideHiss {
 public:
  explicit WideHiss(uint32_t seed) : left_(seed), right_(~seed) {}
  void add(Stereo& out, float hz, float q, float level);

 private:
  Hiss left_;
  Hiss right_;
};

// A sustained note.
class Tone {
 public:
  // `harmonics` are amplitudes, from the fundamental up.
  void add(Stereo& out, float hz, std::span<const float> harmonics, float level, float pan = 0);

 private:
  Vec2 phasor_{1, 0};
  Fader fader_;
};

inline Vec2 rotor_for(float hz) {
  return {std::cos(2 * pi * hz * sample_s), std::sin(2 * pi * hz * sample_s)};
}

inline Vec2 rotated(Vec2 phasor, Vec2 rotor) {
  return {phasor.x * rotor.x - phasor.y * rotor.y, phasor.x * rotor.y + phasor.y * rotor.x};
}

}  // namespace lowbeam
