#include "audio/recorded_loop.hpp"

#include "audio/engine_bank.hpp"
#include "core/error.hpp"
#include "core/math.hpp"

namespace lowbeam {

// Its last engine cycles are faded into its first, so it need not have been cut with care.
EngineLoop loop_from(Recording recording, float rpm, bool loaded) {
  constexpr float shortest_s = 0.1f;
  constexpr float overlap_s = 0.03f;
  EngineLoop loop{rpm, loaded, recording.rate_hz * 120.0 / rpm, std::move(recording.samples)};
  std::vector<float>& samples = loop.samples;
  const float length_s = ratio(samples.size(), recording.rate_hz);
  const float needed_s = std::max(shortest_s, 3 * 120 / rpm);
  if (length_s < needed_s) {
    throw InputError("it lasts {:.3f} s, and a loop at {} rpm needs {:.3f}", length_s, rpm,
                     needed_s);
  }
  const double overlap_cycles = std::ceil(overlap_s * rpm / 120);
  const double whole_cycles = static_cast<double>(samples.size()) / loop.samples_per_cycle;
  const double cycles = std::floor(whole_cycles - overlap_cycles + 1e-6);
  const auto length = static_cast<size_t>(cycles * loop.samples_per_cycle);
  const size_t overlap = std::min(static_cast<size_t>(overlap_cycles * loop.samples_per_cycle),
                                  samples.size() - length);
  for (size_t i = 0; i < overlap; ++i) {
    samples[i] = mix(samples[length + i], samples[i], ratio(i, overlap));
  }
  samples.resize(length);
  loop.samples_per_cycle = static_cast<double>(length) / cycles;
  if (normalise(samples) < 1e-4f) throw InputError("it is silent");
  return loop;
}

}  // namespace lowbeam
