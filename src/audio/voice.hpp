#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

// How a car sounds.
namespace lowbeam {

// How an engine's cylinders share its exhaust pipes.
enum class Banks : uint8_t { One, LowAndHigh, OddAndEven };

struct EngineLayout {
  std::string_view name;
  uint32_t cylinders = 0;
  std::array<uint8_t, 12> firing_order{};
  Banks banks = Banks::One;
  float far_pipe_gain = 1;   // as heard, beside the near one
  float far_pipe_ratio = 1;  // of their lengths
};

// A cross-plane V8 fires evenly, but each bank does not, so unequal pipes make it burble. A flat
// four does the same in pairs.
inline constexpr std::array<EngineLayout, 11> engine_layouts{{
    {"v8", 8, {1, 5, 4, 8, 6, 3, 7, 2}, Banks::LowAndHigh, 0.45f, 1.17f},
    {"flat-plane-v8", 8, {1, 5, 3, 7, 4, 8, 2, 6}, Banks::LowAndHigh, 0.8f, 1.03f},
    {"three", 3, {1, 2, 3}},
    {"four", 4, {1, 3, 4, 2}},
    {"flat-four", 4, {1, 3, 2, 4}, Banks::OddAndEven, 0.55f, 1.25f},
    {"five", 5, {1, 2, 4, 5, 3}},
    {"six", 6, {1, 5, 3, 6, 2, 4}, Banks::LowAndHigh, 0.9f, 1.02f},
    {"v6", 6, {1, 2, 3, 4, 5, 6}, Banks::OddAndEven, 0.6f, 1.12f},
    {"flat-six", 6, {1, 6, 2, 4, 3, 5}, Banks::LowAndHigh, 0.7f, 1.0f},
    {"v10", 10, {1, 6, 5, 10, 2, 7, 3, 8, 4, 9}, Banks::LowAndHigh, 0.6f, 1.04f},
    {"v12", 12, {1, 7, 5, 11, 3, 9, 6, 12, 2, 8, 4, 10}, Banks::LowAndHigh, 0.85f, 1.02f},
}};

consteval uint32_t layout_named(std::string_view name) {
  uint32_t index = 0;
  while (engine_layouts.at(index).name != name) ++index;
  return index;
}

// All that a bank of loops is generated from.
struct EngineDesign {
  uint32_t layout = 0;  // in engine_layouts
  float idle_rpm = 800;
  float redline_rpm = 7000;
  float pipe_m = 2.8f;    // from the manifold to the open air
  float openness = 0.6f;  // from 0, a limousine's silencer, to 1, a straight pipe
  bool diesel = false;
  bool turbo = false;

  // Each cylinder fires once in two turns.
  float firing_hz(float rpm) const {
    return rpm / 120 * static_cast<float>(engine_layouts[layout].cylinders);
  }
  bool operator==(const EngineDesign&) const = default;
};

// An engine held at one speed. Its end joins its start, its mean is 0 and its RMS is 1.
struct EngineLoop {
  float rpm = 0;
  bool loaded = true;
  double samples_per_cycle = 0;  // of two turns
  std::vector<float> samples;
};

inline constexpr size_t max_engine_loops = 16;

// In order of rpm.
using EngineBank = std::vector<EngineLoop>;

struct Voice {
  EngineDesign engine;
  float horn_hz = 410;                         // the lower of its two notes
  std::shared_ptr<const EngineBank> recorded;  // played in place of a generated bank, if any
};

}  // namespace lowbeam
