#include "audio/bank_player.hpp"

namespace lowbeam {
namespace {

// Shares `total` between the loops of one load that lie either side of `rpm`.
void share_out(const EngineBank& bank, bool loaded, float rpm, float total,
               std::span<float> weights) {
  const size_t none = bank.size();
  size_t below = none;
  size_t above = none;
  for (size_t i = 0; i < bank.size() && above == none; ++i) {
    if (bank[i].loaded == loaded) (bank[i].rpm <= rpm ? below : above) = i;
  }
  if (below == none || above == none) {
    weights[std::min(below, above)] += total;
    return;
  }
  const float upper = ease(bank[below].rpm, bank[above].rpm, rpm);
  weights[below] += total * (1 - upper);
  weights[above] += total * upper;
}

// Catmull-Rom, round the loop's ends.
float sample_at(std::span<const float> samples, double position) {
  const auto index = static_cast<size_t>(position);
  const auto t = static_cast<float>(position - static_cast<double>(index));
  const auto at = [&](size_t offset) {
    return samples[index + offset - (index + offset < samples.size() ? 0 : samples.size())];
  };
  const float a = at(0), b = at(1), c = at(2), d = at(3);
  return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

Mono BankPlayer::play(const EngineBank& bank, float rpm, float load, float pitch) {
  const auto loaded_loops = std::ranges::count_if(bank, &EngineLoop::loaded);
  if (loaded_loops == 0) load = 0;
  if (loaded_loops == std::ssize(bank)) load = 1;
  std::array<float, max_engine_loops> weights{};
  if (load > 0) share_out(bank, true, rpm, load, weights);
  if (load < 1) share_out(bank, false, rpm, 1 - load, weights);

  const double cycles_per_sample = rpm * pitch / 120 * sample_s;
  Mono out{};
  for (size_t n = 0; n < bank.size(); ++n) {
    if (weights[n] == 0 && weights_[n] == 0) continue;
    const EngineLoop& loop = bank[n];
    const auto length = static_cast<double>(loop.samples.size());
    double position = std::fmod(cycles_ * loop.samples_per_cycle, length);
    for (size_t i = 0; i < block_size; ++i) {
      out[i] +=
          sample_at(loop.samples, position) * mix(weights_[n], weights[n], ratio(i, block_size));
      position += cycles_per_sample * loop.samples_per_cycle;
      while (position >= length) position -= length;
    }
  }
  weights_ = weights;
  cycles_ += cycles_per_sample * block_size;
  return out;
}

}  // namespace lowbeam
