#include <utility>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/frame_stats.hpp"
#include "audio/listener.hpp"
#include "audio/mixer.hpp"
#include "audio/wav.hpp"
#include "core/error.hpp"
#include "game/drive.hpp"
#include "game/locale.hpp"
#include "platform/native_files.hpp"
#include "sim/traffic/audit.hpp"

namespace lowbeam {
namespace {

constexpr double max_wav_s = 3600;

void drive_through(Drive& drive, const Job& job, TrafficAudit& audit, const auto& after_frame) {
  for (uint64_t frame = 1; drive.snapshot().time_s < job.seconds; ++frame) {
    drive.advance_to(std::min(static_cast<double>(frame) / job.fps, job.seconds));
    audit.watch(drive.simulation().traffic().fleet());
    after_frame();
  }
}

void record(Drive& drive, const Job& job, TrafficAudit& audit, std::ostream& file) {
  const auto frames_by = [](double time_s) {
    return static_cast<uint32_t>(std::lround(time_s * sample_rate_hz));
  };
  const Voice& voice = drive.car().voice;
  Listener listener;
  const auto mixer = std::make_unique<Mixer>();
  std::vector<float> samples;
  uint32_t written = 0;
  file << wav_header(sample_rate_hz, frames_by(job.seconds));
  listener.hear(drive.snapshot(), voice);
  drive_through(drive, job, audit, [&] {
    mixer->set_scene(listener.hear(drive.snapshot(), voice, locale_of(drive.simulation()),
                                   job.options.preferences.volumes),
                     voice.recorded);
    const uint32_t due = frames_by(drive.snapshot().time_s);
    samples.resize(size_t{2} * (due - std::exchange(written, due)));
    mixer->fill(samples);
    file << wav_samples(samples);
  });
}

}  // namespace

Report run_sim(const Job& job) {
  if (!job.out.empty()) {
    check_destination("--wav", job.out, ".wav");
    if (job.seconds > max_wav_s) throw InputError("--seconds: at most {} with --wav", max_wav_s);
  }
  const World world = load_world(job);
  const Clock::time_point start = Clock::now();
  Drive drive(world, job.options.outlook_in(world), true, job.options.car);
  TrafficAudit audit;
  if (job.out.empty()) {
    drive_through(drive, job, audit, [] {});
  } else {
    write_whole(job.out, [&](std::ostream& file) { record(drive, job, audit, file); });
  }
  Report report = report_drive(drive.simulation());
  report["roads_covered"] = std::round(drive.share_of_roads_driven() * 1000) / 1000.0;
  report["traffic_cars"] = drive.simulation().traffic().fleet().size();
  report["traffic_mean_kmh"] = std::round(audit.mean_kmh() * 10) / 10;
  report["traffic_collisions"] = audit.collisions();
  report["traffic_longest_wait_s"] = std::round(audit.longest_wait_s());
  report["traffic_hit"] = drive.simulation().state().traffic.cars_hit;
  report["realtime_factor"] = std::round(job.seconds / seconds_between(start, Clock::now()));
  return report;
}

}  // namespace lowbeam
