#include "audio/wav.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t whole_numbers = 1;
constexpr uint32_t floats = 3;
constexpr uint32_t extensible = 0xfffe;  // the real tag follows

struct Format {
  uint32_t tag = 0;
  uint32_t channels = 0;
  uint32_t rate_hz = 0;
  uint32_t sample_bytes = 0;
};

uint64_t little_endian(std::string_view bytes) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    value |= uint64_t{static_cast<uint8_t>(bytes[i])} << 8 * i;
  }
  return value;
}

uint32_t field(std::string_view bytes, size_t at, size_t size) {
  return static_cast<uint32_t>(little_endian(bytes.substr(at, size)));
}

void append(std::string& bytes, uint32_t value, size_t size) {
  for (size_t i = 0; i < size; ++i) bytes.push_back(static_cast<char>(value >> 8 * i));
}

std::string_view find_chunk(std::string_view file, std::string_view name) {
  constexpr uint32_t until_the_end = 0xffffffff;  // from a program that wrote to a pipe
  for (uint64_t at = 12; at + 8 <= file.size();) {
    const std::string_view chunk = file.substr(static_cast<size_t>(at));
    const uint32_t size = field(chunk, 4, 4);
    if (chunk.starts_with(name)) {
      if (size > chunk.size() - 8 && size != until_the_end) {
        throw InputError("cut short: its \"{}\" chunk has {} of {} bytes", name, chunk.size() - 8,
                         size);
      }
      return chunk.substr(8, size);
    }
    at += uint64_t{8} + size + size % 2;
  }
  throw InputError("it has no \"{}\" chunk", name);
}

Format read_format(std::string_view chunk) {
  if (chunk.size() < 16) throw InputError("its \"fmt \" chunk has only {} bytes", chunk.size());
  const uint32_t bits = field(chunk, 14, 2);
  Format format{field(chunk, 0, 2), field(chunk, 2, 2), field(chunk, 4, 4), (bits + 7) / 8};
  if (format.tag == extensible && chunk.size() >= 26) format.tag = field(chunk, 24, 2);
  if (format.tag != whole_numbers && format.tag != floats) {
    throw InputError("it is compressed (format {}); save it as PCM", format.tag);
  }
  if (format.tag == floats ? bits != 32 && bits != 64 : bits < 8 || bits > 32) {
    throw InputError("expected 8 to 32-bit PCM or 32 or 64-bit floats, found {} bits", bits);
  }
  if (format.channels < 1 || format.channels > 8) {
    throw InputError("expected 1 to 8 channels, found {}", format.channels);
  }
  if (format.rate_hz < 8000 || format.rate_hz > 192'000) {
    throw InputError("expected 8000 to 192000 samples a second, found {}", format.rate_hz);
  }
  if (field(chunk, 12, 2) != format.channels * format.sample_bytes) {
    throw InputError("its frames of {} bytes cannot hold {} channels of {} bits",
                     field(chunk, 12, 2), format.channels, bits);
  }
  return format;
}

double decode(std::string_view sample, uint32_t tag) {
  const uint64_t bits = little_endian(sample);
  if (tag == floats) {
    return sample.size() == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                              : std::bit_cast<double>(bits);
  }
  if (sample.size() == 1) return static_cast<double>(bits) / 128 - 1;  // the only unsigned size
  return static_cast<double>(static_cast<int64_t>(bits << (64 - 8 * sample.size()))) * 0x1p-63;
}

}  // namespace

Recording read_wav(std::string_view bytes) {
  if (bytes.size() < 12 || !bytes.starts_with("RIFF") || bytes.substr(8, 4) != "WAVE") {
    throw InputError("not a WAV file: it does not begin with RIFF and WAVE");
  }
  const Format format = read_format(find_chunk(bytes, "fmt "));
  std::string_view data = find_chunk(bytes, "data");
  const size_t frames = data.size() / format.sample_bytes / format.channels;
  if (frames > size_t{max_recording_s} * format.rate_hz) {
    throw InputError("longer than the limit of {} s", max_recording_s);
  }
  Recording recording{format.rate_hz, std::vector<float>(frames)};
  for (float& mean : recording.samples) {
    for (uint32_t channel = 0; channel < format.channels; ++channel) {
      const double sample = decode(data.substr(0, format.sample_bytes), format.tag);
      if (std::isnan(sample) || std::abs(sample) > 1e6) {
        throw InputError("sample {} is not a usable number", &mean - recording.samples.data());
      }
      mean += static_cast<float>(sample / format.channels);
      data.remove_prefix(format.sample_bytes);
    }
  }
  return recording;
}

std::string wav_header(uint32_t rate_hz, uint32_t frames) {
  constexpr uint32_t frame_bytes = 4;
  std::string bytes = "RIFF";
  append(bytes, 36 + frames * frame_bytes, 4);
  bytes += "WAVEfmt ";
  append(bytes, 16, 4);
  append(bytes, whole_numbers, 2);
  append(bytes, 2, 2);
  append(bytes, rate_hz, 4);
  append(bytes, rate_hz * frame_bytes, 4);
  append(bytes, frame_bytes, 2);
  append(bytes, 16, 2);
  bytes += "data";
  append(bytes, frames * frame_bytes, 4);
  return bytes;
}

std::string wav_samples(std::span<const float> samples) {
  std::string bytes;
  for (const float sample : samples) {
    append(bytes, static_cast<uint32_t>(std::lround(std::clamp(sample, -1.0f, 1.0f) * 32767)), 2);
  }
  return bytes;
}

}  // namespace lowbeam
