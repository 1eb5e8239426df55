#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"
#include "sim/simulation.hpp"

namespace lowbeam {

// The value that `share` of them lie below, or zero for none.
double percentile(std::vector<double> values, double share);

// Where a drive has got to.
nlohmann::ordered_json report_drive(const Simulation& simulation);

// The figures that `lowbeam bench` and the page both report, over the latest frames.
class FrameStats {
 public:
  explicit FrameStats(size_t frames_kept) : kept_(frames_kept) {}

  // Call after each frame, with the device's running totals.
  void add(double cpu_ms, double frame_ms, float occluded_fraction, const gpu::Counters& totals);
  size_t frames() const { return count_; }
  nlohmann::ordered_json report(const gpu::Device& device) const;

 private:
  struct Sample {
    double cpu_ms;
    double frame_ms;
    double draws;
    double buffer_writes;
    double occluded_fraction;
  };

  std::vector<Sample> kept_;
  size_t count_ = 0;
  gpu::Counters last_totals_;
};

}  // namespace lowbeam
