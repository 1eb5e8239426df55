#include "audio/room.hpp"

#include <utility>

namespace lowbeam {

void Room::add_echo(Stereo& sound, float level) {
  constexpr std::array<size_t, 4> delays{1433, 1987, 2663, 3499};  // primes, so echoes never align
  constexpr float kept = 0.76f;                                    // 60 dB down in 1.3 s
  constexpr float treble_kept = 0.4f;
  constexpr float never_denormal = 1e-15f;
  if (!fader_.aim(level)) {
    if (std::exchange(at_, 0) != 0) lines_.fill({});
    return;
  }
  Stereo echo;
  for (size_t i = 0; i < block_size; ++i, ++at_) {
    for (size_t n = 0; n < delays.size(); ++n) {
      dulled_[n] += (lines_[(at_ - delays[n]) % line_size][n] - dulled_[n]) * treble_kept;
    }
    const auto [a, b, c, d] = dulled_;
    const float left = sound.left[i] + never_denormal;
    const float right = sound.right[i];
    // A Hadamard matrix, halved, loses and gains nothing.
    lines_[at_ % line_size] = {
        left + kept / 2 * (a + b + c + d), right + kept / 2 * (a - b + c - d),
        left + kept / 2 * (a + b - c - d), right + kept / 2 * (a - b - c + d)};
    echo.left[i] = (a + d) / 2;
    echo.right[i] = (b + c) / 2;
  }
  fader_.add(echo, sound);
}

Stereo Limiter::pass(const Stereo& in) {
  constexpr float recovery_s = 0.25f;
  float peak = ceiling;
  for (size_t i = 0; i < block_size; ++i) {
    peak = std::max({peak, std::abs(in.left[i]), std::abs(in.right[i])});
  }
  const float limit = ceiling / peak;
  const float from = gain_;
  gain_ = std::min({follow(gain_, 1, recovery_s), std::exchange(held_limit_, limit), limit});
  Stereo out = std::exchange(held_, in);
  for (size_t i = 0; i < block_size; ++i) {
    const float gain = mix(from, gain_, ratio(i, block_size));
    out.left[i] *= gain;
    out.right[i] *= gain;
  }
  return out;
}

}  // namespace lowbeam
