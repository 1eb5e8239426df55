#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lowbeam {

inline constexpr uint32_t max_recording_s = 30;

struct Recording {
  uint32_t rate_hz = 0;
  std::vector<float> samples;  // the mean of its channels
};

// Reads whole-number samples of 8 to 32 bits, or floats. Throws InputError.
Recording read_wav(std::string_view bytes);

// A 16-bit stereo file is this header, then `wav_samples` of left and right in turn.
std::string wav_header(uint32_t rate_hz, uint32_t frames);
std::string wav_samples(std::span<const float> samples);

}  // namespace lowbeam
