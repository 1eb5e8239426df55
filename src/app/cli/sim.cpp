#include <format>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "game/drive.hpp"

namespace lowbeam {

Report report_drive(const Simulation& simulation) {
  const SimState& state = simulation.state();
  return {{"seconds", static_cast<double>(state.step) / steps_per_second},
          {"distance_m", std::round(state.tally.distance_m() * 10) / 10},
          {"off_road_s", static_cast<double>(state.tally.off_road_steps) / steps_per_second},
          {"impacts", state.tally.impacts},
          {"resets", state.tally.resets},
          {"state_hash", std::format("{:016x}", state.hash())}};
}

Report run_sim(const Job& job) {
  const World world = load_world(job);
  const Clock::time_point start = Clock::now();
  Drive drive(world, job.options.weather_in(world), true);
  for (uint64_t frame = 1; drive.snapshot().time_s < job.seconds; ++frame) {
    drive.advance_to(std::min(static_cast<double>(frame) / job.fps, job.seconds));
  }
  Report report = report_drive(drive.simulation());
  report["roads_covered"] = std::round(drive.share_of_roads_driven() * 1000) / 1000.0;
  report["realtime_factor"] = std::round(job.seconds / seconds_between(start, Clock::now()));
  return report;
}

}  // namespace lowbeam
