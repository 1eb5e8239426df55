#include "audio/packed_bank.hpp"

namespace lowbeam {

// Each loop is four figures and then its samples. A float holds the length of any loop exactly.
std::vector<float> pack(const EngineBank& bank) {
  std::vector<float> packed;
  for (const EngineLoop& loop : bank) {
    const auto length = static_cast<float>(loop.samples.size());
    packed.insert(packed.end(), {loop.rpm, loop.loaded ? 1.0f : 0.0f,
                                 static_cast<float>(loop.samples_per_cycle), length});
    packed.insert(packed.end(), loop.samples.begin(), loop.samples.end());
  }
  return packed;
}

EngineBank unpack(std::span<const float> packed) {
  EngineBank bank;
  while (!packed.empty()) {
    const std::span samples = packed.subspan(4, static_cast<size_t>(packed[3]));
    bank.push_back({packed[0], packed[1] != 0, packed[2], {samples.begin(), samples.end()}});
    packed = packed.subspan(4 + samples.size());
  }
  return bank;
}

}  // namespace lowbeam
