#pragma once

#include "audio/signal.hpp"

namespace lowbeam {

// A sound that swells and dies by itself: a raindrop, a stone, one ring of a panel.
struct Grain {
  float hz = 1000;
  float q = 0;  // of its noise; 0 makes it a pure tone
  float level = 0;
  float decay_s = 0.01f;  // time constants
  float attack_s = 0.0005f;
  float delay_s = 0;
  float pan = 0;
};

// The grains that are sounding or waiting to. When it is full, new ones are dropped, since cutting
// one short would click.
class Grains {
 public:
  explicit Grains(uint32_t seed) : random{scramble(seed)} {}

  void start(const Grain& grain);
  // Call once a block. Starts `per_second` grains like `typical` at random times and places, within
  // `octaves` of its pitch. Most are quieter than it.
  void scatter(float per_second, const Grain& typical, float octaves);
  // The same all at once, spread over `seconds` and thinning out.
  void shower(int count, float seconds, const Grain& typical, float octaves);
  void add(Stereo& out);

  Random random;

 private:
  struct Sounding {
    NoiseBand noise;
    Vec2 phasor{1, 0};
    Vec2 rotor{0};  // zero for noise
    Vec2 gains{0};
    float unrisen = 1;
    float unrisen_kept = 0;  // from one sample to the next
    float left = 1;
    float left_kept = 0;
    size_t wait = 0;  // samples

    void add(Stereo& out);
  };

  Grain varied(Grain grain, float octaves);

  std::array<Sounding, 160> sounding_;
  size_t count_ = 0;
};

}  // namespace lowbeam
