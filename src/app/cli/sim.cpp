#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/frame_stats.hpp"
#include "game/drive.hpp"

namespace lowbeam {

Report run_sim(const Job& job) {
  const World world = load_world(job);
  const Clock::time_point start = Clock::now();
  Drive drive(world, job.options.outlook_in(world), true, job.options.car);
  for (uint64_t frame = 1; drive.snapshot().time_s < job.seconds; ++frame) {
    drive.advance_to(std::min(static_cast<double>(frame) / job.fps, job.seconds));
  }
  Report report = report_drive(drive.simulation());
  report["roads_covered"] = std::round(drive.share_of_roads_driven() * 1000) / 1000.0;
  report["realtime_factor"] = std::round(job.seconds / seconds_between(start, Clock::now()));
  return report;
}

}  // namespace lowbeam
