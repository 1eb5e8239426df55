#include "audio/grains.hpp"

namespace lowbeam {

void Grains::start(const Grain& grain) {
  if (count_ == sounding_.size() || grain.level <= 0) return;
  Sounding& next = sounding_[count_++];
  next = {.noise = NoiseBand(random.next()),
          .gains = grain.level * pan_gains(std::clamp(grain.pan, -1.0f, 1.0f)),
          .unrisen_kept = std::exp(-sample_s / grain.attack_s),
          .left_kept = std::exp(-sample_s / grain.decay_s),
          .wait = static_cast<size_t>(grain.delay_s * sample_rate_hz)};
  if (grain.q > 0) {
    next.noise.tune(grain.hz, grain.q);
  } else {
    next.rotor = rotor_for(grain.hz);
  }
}

Grain Grains::varied(Grain grain, float octaves) {
  grain.hz *= std::exp2(random.spread(octaves));
  grain.level *= 0.15f + 0.85f * square(random.unit());
  grain.decay_s *= random.between(0.6f, 1.4f);
  return grain;
}

void Grains::scatter(float per_second, const Grain& typical, float octaves) {
  const auto count = static_cast<int>(per_second * block_s + random.unit());
  for (int i = 0; i < count; ++i) {
    Grain grain = varied(typical, octaves);
    grain.delay_s += random.between(0, block_s);
    grain.pan += random.spread(0.9f);
    start(grain);
  }
}

void Grains::shower(int count, float seconds, const Grain& typical, float octaves) {
  for (int i = 0; i < count; ++i) {
    const float lateness = square(random.unit());
    Grain grain = varied(typical, octaves);
    grain.level *= 1 - 0.7f * lateness;
    grain.delay_s += lateness * seconds;
    grain.pan += random.spread(0.4f);
    start(grain);
  }
}

void Grains::Sounding::add(Stereo& out) {
  const size_t first = std::min(wait, block_size);
  wait -= first;
  const bool is_tone = rotor != Vec2{0};
  for (size_t i = first; i < block_size; ++i) {
    phasor = rotated(phasor, rotor);
    const float sample = (is_tone ? phasor.y : noise.next()) * (1 - unrisen) * left;
    unrisen *= unrisen_kept;
    left *= left_kept;
    out.left[i] += sample * gains.x;
    out.right[i] += sample * gains.y;
  }
  if (unrisen < 1e-4f) unrisen = 0;  // before it is denormal, and slow
}

void Grains::add(Stereo& out) {
  constexpr float inaudible = 1e-4f;
  for (size_t i = 0; i < count_;) {
    Sounding grain = sounding_[i];  // a copy cannot alias `out`, so it stays in registers
    grain.add(out);
    if (grain.left * (grain.gains.x + grain.gains.y) > inaudible) {
      sounding_[i++] = grain;
    } else {
      sounding_[i] = sounding_[--count_];
    }
  }
}

}  // namespace lowbeam
