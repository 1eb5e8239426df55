#include "app/frame_stats.hpp"

#include <format>

#include <nlohmann/json.hpp>

namespace lowbeam {

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto nth =
      values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, nth);
  return std::round(*nth * 1000) / 1000;
}

nlohmann::ordered_json report_drive(const Simulation& simulation) {
  const SimState& state = simulation.state();
  return {{"seconds", static_cast<double>(state.step) / steps_per_second},
          {"distance_m", std::round(state.tally.distance_m() * 10) / 10},
          {"off_road_s", static_cast<double>(state.tally.off_road_steps) / steps_per_second},
          {"impacts", state.tally.impacts},
          {"resets", state.tally.resets},
          {"state_hash", std::format("{:016x}", state.hash())}};
}

void FrameStats::add(double cpu_ms, double frame_ms, float occluded_fraction,
                     const gpu::Counters& totals) {
  if (totals.draws < last_totals_.draws) last_totals_ = {};  // a new device
  kept_[count_++ % kept_.size()] = {
      cpu_ms, frame_ms, static_cast<double>(totals.draws - last_totals_.draws),
      static_cast<double>(totals.buffer_writes - last_totals_.buffer_writes), occluded_fraction};
  last_totals_ = totals;
}

nlohmann::ordered_json FrameStats::report(const gpu::Device& device) const {
  const auto figure = [this](double Sample::* member, double share = 0.5) {
    std::vector<double> values(std::min(count_, kept_.size()));
    for (size_t i = 0; i < values.size(); ++i) values[i] = kept_[i].*member;
    return percentile(std::move(values), share);
  };
  return {{"device", device.info().name},
          {"api", device.info().api},
          {"cpu_ms", figure(&Sample::cpu_ms)},
          {"cpu_p99_ms", figure(&Sample::cpu_ms, 0.99)},
          {"cpu_max_ms", figure(&Sample::cpu_ms, 0.999999)},
          {"frame_ms", figure(&Sample::frame_ms)},
          {"draws", std::lround(figure(&Sample::draws))},
          {"pipelines", device.counters().pipelines},
          {"buffer_writes", std::lround(figure(&Sample::buffer_writes))},
          {"occluded_fraction", figure(&Sample::occluded_fraction)},
          {"gpu_bytes", device.counters().bytes}};
}

}  // namespace lowbeam
