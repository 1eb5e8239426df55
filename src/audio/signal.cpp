#include "audio/signal.hpp"

namespace lowbeam {
namespace {

void add_ramped(const Mono& in, float from, float to, Mono& out) {
  const float slope = (to - from) / block_size;
  for (size_t i = 0; i < block_size; ++i) out[i] += in[i] * (from + slope * static_cast<float>(i));
}

}  // namespace

void NoiseBand::tune(float hz, float q) {
  constexpr float white_power = 1.0f / 3;
  band_.tune(hz, q);
  top_.tune(2 * hz);
  // The band passes pi/2 of its width; the low pass takes a fifth of that, and more of a wide one.
  const float passed_hz = pi / 2 * hz / q / (1.25f + 0.5f / q);
  gain_ = 1 / std::sqrt(white_power * passed_hz * 2 * sample_s);
}

float Wander::next_block(float hz) {
  progress_ += hz * block_s;
  if (progress_ >= 1) {
    progress_ = 0;
    from_ = to_;
    to_ = random_.spread(1);
  }
  return mix(from_, to_, ease(0, 1, progress_));
}

Vec2 pan_gains(float pan) { return {std::sqrt(1 - pan), std::sqrt(1 + pan)}; }

bool Fader::aim(float level, float pan) {
  constexpr float lag_s = 0.015f;
  const Vec2 target = level * pan_gains(std::clamp(pan, -1.0f, 1.0f));
  from_ = to_;
  follow(to_.x, target.x, lag_s);
  follow(to_.y, target.y, lag_s);
  return from_ != Vec2{0} || to_ != Vec2{0};
}

void Fader::add(const Mono& in, Stereo& out) const {
  add_ramped(in, from_.x, to_.x, out.left);
  add_ramped(in, from_.y, to_.y, out.right);
}

void Fader::add(const Stereo& in, Stereo& out) const {
  add_ramped(in.left, from_.x, to_.x, out.left);
  add_ramped(in.right, from_.y, to_.y, out.right);
}

void Hiss::add(Stereo& out, float hz, float q, float level, float pan) {
  if (!fader_.aim(level, pan)) return;
  band_.tune(hz, q);
  Mono block;
  for (float& sample : block) sample = band_.next();
  fader_.add(block, out);
}

void WideHiss::add(Stereo& out, float hz, float q, float level) {
  constexpr float width = 0.9f;
  const float each = level / std::numbers::sqrt2_v<float>;
  left_.add(out, hz, q, each, -width);
  right_.add(out, hz, q, each, width);
}

void Tone::add(Stereo& out, float hz, std::span<const float> harmonics, float level, float pan) {
  if (!fader_.aim(level, pan)) return;
  const Vec2 rotor = rotor_for(hz);
  Mono twice_cosine;
  Mono sine;
  for (size_t i = 0; i < block_size; ++i) {
    phasor_ = rotated(phasor_, rotor);
    twice_cosine[i] = 2 * phasor_.x;
    sine[i] = phasor_.y;
  }
  phasor_ = normalize(phasor_);

  // sin((n + 1)x) = 2 cos(x) sin(nx) - sin((n - 1)x)
  Mono below{};
  Mono sum{};
  for (const float amplitude : harmonics) {
    for (size_t i = 0; i < block_size; ++i) {
      sum[i] += amplitude * sine[i];
      const float above = twice_cosine[i] * sine[i] - below[i];
      below[i] = sine[i];
      sine[i] = above;
    }
  }
  fader_.add(sum, out);
}

}  // namespace lowbeam
