#pragma once

#include <bit>
#include <complex>
#include <functional>
#include <memory>
#include <vector>

#include "audio/listener.hpp"
#include "audio/mixer.hpp"

// Renders staged scenes to samples, and measures them.
namespace lowbeam {

using Samples = std::vector<float>;

struct Take {
  Samples left;
  Samples right;

  void append(std::span<const float> interleaved) {
    for (size_t i = 0; i < interleaved.size(); i += 2) {
      left.push_back(interleaved[i]);
      right.push_back(interleaved[i + 1]);
    }
  }
};

// One frame: by day, in the open, behind an idling car.
struct Moment {
  float time_s = 0;
  Snapshot snapshot;
  Locale place;
  Volumes volumes;
  std::vector<Event> events;
  std::vector<TrafficSnapshot> traffic;
};

inline Volumes only(Volume which) {
  Volumes volumes{{1, 0, 0, 0}};
  volumes[which] = 1;
  return volumes;
}

inline Take record(float seconds, const Volumes& volumes, const std::function<void(Moment&)>& stage,
                   const Voice& voice = {}, int fps = 60) {
  Listener listener;
  const auto mixer = std::make_unique<Mixer>();
  Samples frame(2 * sample_rate_hz / fps);
  Take take;
  for (int count = 0; ratio(count, fps) < seconds; ++count) {
    Moment moment{.time_s = ratio(count, fps), .volumes = volumes};
    Snapshot& snapshot = moment.snapshot;
    snapshot.time_s = moment.time_s;
    snapshot.camera.pose.position = {0, 2, -6};
    snapshot.car.engine_rpm = 800;
    snapshot.weather.daylight = 1;
    stage(moment);
    snapshot.events = moment.events;
    snapshot.traffic = moment.traffic;
    mixer->set_scene(listener.hear(snapshot, voice, moment.place, moment.volumes), voice.recorded);
    mixer->fill(frame);
    take.append(frame);
  }
  return take;
}

inline std::span<const float> part(const Samples& samples, float from_s, float to_s) {
  const auto first = static_cast<size_t>(from_s * sample_rate_hz);
  const auto last = std::min(static_cast<size_t>(to_s * sample_rate_hz), samples.size());
  return std::span(samples).subspan(first, last - first);
}

inline float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) {
    peak = std::isnan(sample) ? INFINITY : std::max(peak, std::abs(sample));
  }
  return peak;
}

inline float decibels(double power) { return 10 * static_cast<float>(std::log10(power + 1e-20)); }

inline float level_db(std::span<const float> samples) {
  double power = 0;
  for (const float sample : samples) power += sample * sample;
  return decibels(power / static_cast<double>(samples.size()));
}

// A click is a step, and a step leaves its whole height in the fourth difference, where sound below
// a few kHz leaves almost nothing.
inline float sharpest_edge(std::span<const float> x) {
  float most = 0;
  for (size_t i = 4; i < x.size(); ++i) {
    most =
        std::max(most, std::abs(x[i] - 4 * x[i - 1] + 6 * x[i - 2] - 4 * x[i - 3] + x[i - 4]) / 3);
  }
  return most;
}

// Through a Hann window.
class Spectrum {
 public:
  explicit Spectrum(std::span<const float> samples) : bins_(std::bit_ceil(samples.size())) {
    const size_t size = bins_.size();
    for (size_t i = 0, reversed = 0; i < samples.size(); ++i) {
      bins_[reversed] = samples[i] * square(std::sin(pi * ratio(i, samples.size())));
      for (size_t bit = size / 2; bit > 0 && ((reversed ^= bit) & bit) == 0;) bit /= 2;
    }
    for (size_t half = 1; half < size; half *= 2) {
      for (size_t k = 0; k < half; ++k) {
        const std::complex turn = std::polar(1.0f, -pi * ratio(k, half));
        for (size_t i = k; i < size; i += 2 * half) {
          const std::complex odd = bins_[i + half] * turn;
          bins_[i + half] = bins_[i] - odd;
          bins_[i] += odd;
        }
      }
    }
    scale_ = 2 / (0.375 * static_cast<double>(size * samples.size()));
  }

  float peak_hz(float low_hz = 0, float high_hz = 24'000) const {
    const std::span bins = band(low_hz, high_hz);
    const auto peak = std::ranges::max_element(bins, {}, [](auto bin) { return std::norm(bin); });
    return ratio(&*peak - bins_.data(), bins_.size()) * sample_rate_hz;
  }

  float band_db(float low_hz, float high_hz) const {
    double power = 0;
    for (const std::complex bin : band(low_hz, high_hz)) power += std::norm(bin);
    return decibels(power * scale_);
  }

 private:
  std::span<const std::complex<float>> band(float low_hz, float high_hz) const {
    const auto bin_at = [&](float hz) {
      return static_cast<size_t>(hz * ratio(bins_.size(), sample_rate_hz));
    };
    return std::span(bins_).subspan(bin_at(low_hz), bin_at(high_hz) - bin_at(low_hz) + 1);
  }

  std::vector<std::complex<float>> bins_;
  double scale_ = 0;
};

}  // namespace lowbeam
