#include "audio/engine_bank.hpp"

#include <numeric>
#include <vector>

#include "audio/signal.hpp"

namespace lowbeam {
namespace {

constexpr float hot_sound_m_s = 520;
constexpr size_t settling_samples = sample_rate_hz / 8;

// What leaves the engine at one instant.
struct Sources {
  std::array<float, 2> pulses{};  // into the near and far pipes, as each exhaust valve opens
  float knock = 0;
  float noise = 0;
};

bool is_in_far_bank(const EngineLayout& layout, uint32_t cylinder) {
  if (layout.banks == Banks::LowAndHigh) return cylinder > layout.cylinders / 2;
  return layout.banks == Banks::OddAndEven && cylinder % 2 == 0;
}

// No two cylinders are alike, nor any two of one cylinder's firings, least of all on a shut
// throttle.
std::vector<Sources> fire(const EngineDesign& design, const EngineLoop& loop, size_t cycles) {
  const EngineLayout& layout = engine_layouts[design.layout];
  const auto cycle = static_cast<size_t>(loop.samples_per_cycle);
  const float unsteadiness = loop.loaded ? 0.1f : mix(0.3f, 0.18f, ramp(1000, 4000, loop.rpm));
  std::vector<Sources> sources(cycle * cycles);
  Random random{hash_pair(design.layout, cycle * 2 + (loop.loaded ? 1 : 0))};
  for (size_t firing = 0; firing < cycles * layout.cylinders; ++firing) {
    const uint32_t cylinder = layout.firing_order[firing % layout.cylinders];
    Random build{hash_pair(design.layout, cylinder)};
    const float strength = 1 + build.spread(0.14f);
    const float header_m = build.between(0.3f, 0.42f);
    const float late_degrees = random.between(0, 6 * unsteadiness);
    const float lateness_s = header_m / hot_sound_m_s + late_degrees / 6 / loop.rpm;
    const size_t due = firing * cycle / layout.cylinders;
    const size_t at = (due + static_cast<size_t>(lateness_s * sample_rate_hz)) % sources.size();
    sources[at].pulses[is_in_far_bank(layout, cylinder) ? 1 : 0] +=
        strength * (1 + random.spread(unsteadiness));
    sources[due].knock += strength * random.between(0.5f, 1);
  }
  for (Sources& instant : sources) instant.noise = random.spread(1);
  return sources;
}

// Each pulse blows down through some 45 degrees of the crank. The open end sends it back inverted
// and duller, so the pipe rings at odd multiples of its quarter wave.
class Pipe {
 public:
  Pipe(float length_m, const EngineLoop& loop)
      : line_(static_cast<size_t>(2 * length_m / hot_sound_m_s * sample_rate_hz)),
        pressure_kept_(std::exp(-720.0f / 45 / static_cast<float>(loop.samples_per_cycle))),
        valve_(loop.loaded ? 3200 : 900) {}

  float step(float pulse, float turbulence) {
    pressure_ = pressure_ * pressure_kept_ + pulse;
    const float out = valve_.step(pressure_ * (1 + turbulence)) - 0.5f * echo_.step(line_[at_]);
    line_[at_] = out;
    if (++at_ == line_.size()) at_ = 0;
    return out;
  }

  float pressure() const { return pressure_; }

 private:
  std::vector<float> line_;
  size_t at_ = 0;
  float pressure_ = 0;
  float pressure_kept_;
  LowPass valve_;
  LowPass echo_{1800};
};

// From the valves to the ear: the pipes, the silencer, and the block, which rings at each knock.
class Acoustics {
 public:
  Acoustics(const EngineDesign& design, const EngineLoop& loop)
      : far_gain_(engine_layouts[design.layout].far_pipe_gain),
        turbulence_((loop.loaded ? 0.5f : 0.35f) * mix(1.0f, 0.55f, ramp(1500, 6000, loop.rpm))),
        rasp_gain_(square(design.openness) * (loop.loaded ? 1.5f : 0.5f)),
        knock_gain_(design.diesel ? 1.9f : 0.08f),
        near_(design.pipe_m, loop),
        far_(design.pipe_m * engine_layouts[design.layout].far_pipe_ratio, loop),
        // A turbine chews up the pulses' edges.
        silencer_(500 * std::exp2(2.6f * design.openness) * (design.turbo ? 0.75f : 1), 0.6f),
        chamber_(1150 / design.pipe_m, 1.6f),
        tailpipe_(1000 + 2200 / design.pipe_m, 1.8f) {}

  float step(const Sources& in) {
    const float turbulence = turbulence_ * in.noise;
    const float flow =
        near_.step(in.pulses[0], turbulence) + far_gain_ * far_.step(in.pulses[1], -turbulence);
    const float radiated = flow - bass_.step(flow);  // a small opening radiates little bass
    const float exhaust = silencer_.step(radiated).low + 1.1f * chamber_.step(radiated).band +
                          rasp_gain_ * tailpipe_.step(radiated).band;
    knock_ = knock_ * 0.992f + in.knock;
    const float rattle = bonnet_.step(knock_ * in.noise).low;
    return exhaust + knock_gain_ * (block_.step(rattle).band + 0.5f * head_.step(rattle).band);
  }

 private:
  float far_gain_;
  float turbulence_;
  float rasp_gain_;
  float knock_gain_;
  float knock_ = 0;
  Pipe near_;
  Pipe far_;
  LowPass bass_{110};
  Resonator silencer_;
  Resonator chamber_;
  Resonator tailpipe_;
  Resonator bonnet_{4200, 0.7f};
  Resonator block_{1400, 2.5f};
  Resonator head_{3300, 3};
};

// The cosine and sine parts of what repeats `order` times in `cycle`.
Vec2 component_of(std::span<const float> cycle, uint32_t order) {
  const Vec2 rotor = rotor_for(ratio(order * sample_rate_hz, cycle.size()));
  Vec2 phasor{1, 0};
  Vec2 sum{0};
  for (const float sample : cycle) {
    sum += sample * phasor;
    phasor = rotated(phasor, rotor);
  }
  return sum * ratio(2, cycle.size());
}

// The ear reads the revs from the firing note. So it is set to lead the next strongest by 4 dB,
// whatever the pipes did to it, and given one phase in all loops, so that no blend cancels it.
void lead_with_firing_note(EngineLoop& loop, uint32_t cylinders) {
  constexpr float lead = 1.6f;
  std::vector<float> mean_cycle(static_cast<size_t>(loop.samples_per_cycle));
  const size_t length = mean_cycle.size();
  const float share = ratio(length, loop.samples.size());
  for (size_t start = 0; start < loop.samples.size(); start += length) {
    for (size_t i = 0; i < length; ++i) mean_cycle[i] += loop.samples[start + i] * share;
  }
  float strongest_other = 0;
  for (uint32_t order = 1; order <= 6 * cylinders; ++order) {
    if (order == cylinders) continue;
    strongest_other = std::max(strongest_other, glm::length(component_of(mean_cycle, order)));
  }
  const Vec2 change = Vec2{lead * strongest_other, 0} - component_of(mean_cycle, cylinders);
  for (size_t i = 0; i < length; ++i) {
    const float angle = 2 * pi * ratio(i * cylinders % length, length);
    const float added = dot(change, Vec2{std::cos(angle), std::sin(angle)});
    for (size_t at = i; at < loop.samples.size(); at += length) loop.samples[at] += added;
  }
}

EngineLoop generate_loop(const EngineDesign& design, float rpm, bool loaded) {
  constexpr float length_s = 0.7f;
  EngineLoop loop{rpm, loaded, std::round(sample_rate_hz * 120 / rpm)};
  const size_t cycles = std::max(size_t{9}, static_cast<size_t>(length_s * rpm / 120));
  const std::vector<Sources> sources = fire(design, loop, cycles);
  Acoustics acoustics(design, loop);
  // Having heard the end first, the start follows on from it.
  for (const Sources& instant : std::span(sources).last(settling_samples)) acoustics.step(instant);
  loop.samples.reserve(sources.size());
  for (const Sources& instant : sources) loop.samples.push_back(acoustics.step(instant));
  lead_with_firing_note(loop, engine_layouts[design.layout].cylinders);
  normalise(loop.samples);
  return loop;
}

}  // namespace

float normalise(std::span<float> samples) {
  const auto count = static_cast<double>(samples.size());
  const auto mean =
      static_cast<float>(std::accumulate(samples.begin(), samples.end(), 0.0) / count);
  double power = 0;
  for (const float sample : samples) power += square(sample - mean);
  const auto rms = static_cast<float>(std::sqrt(power / count));
  for (float& sample : samples) sample = (sample - mean) / std::max(rms, 1e-9f);
  return rms;
}

EngineBank generate_bank(const EngineDesign& design, size_t speeds) {
  EngineBank bank;
  for (size_t i = 0; i < speeds; ++i) {
    const float rpm =
        design.idle_rpm * std::pow(design.redline_rpm / design.idle_rpm, ratio(i, speeds - 1));
    for (const bool loaded : {false, true}) bank.push_back(generate_loop(design, rpm, loaded));
  }
  return bank;
}

}  // namespace lowbeam
