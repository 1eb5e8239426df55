#include <utility>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/frame_stats.hpp"
#include "audio/listener.hpp"
#include "audio/mixer.hpp"
#include "audio/wav.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "game/drive.hpp"
#include "game/locale.hpp"
#include "platform/native_files.hpp"
#include "sim/traffic/audit.hpp"

namespace lowbeam {
namespace {

constexpr double max_wav_s = 3600;
constexpr uint32_t max_replay_s = max_replay_steps / steps_per_second;

// A mission ends at the same step at any frame rate.
void drive_through(Drive& drive, const Job& job, TrafficAudit& audit, const auto& after_frame) {
  const SimState& state = drive.simulation().state();
  const auto is_over = [&] { return !job.mission.empty() && state.mission.is_over(); };
  for (uint64_t frame = 1; drive.snapshot().time_s < job.seconds && !is_over(); ++frame) {
    const double due_s = std::min(static_cast<double>(frame) / job.fps, job.seconds);
    while (drive.snapshot().time_s < due_s && !is_over()) {
      drive.advance_to(
          job.mission.empty() ? due_s : std::min(due_s, (state.step + 1.0) / steps_per_second));
    }
    audit.watch(drive.simulation().traffic().fleet());
    after_frame();
  }
}

void record_sound(Drive& drive, const Job& job, TrafficAudit& audit, std::ostream& file) {
  const auto frames_by = [](double time_s) {
    return static_cast<uint32_t>(std::lround(time_s * sample_rate_hz));
  };
  const Voice& voice = drive.car().voice;
  Listener listener;
  const auto mixer = std::make_unique<Mixer>();
  std::vector<float> samples;
  uint32_t written = 0;
  file << wav_header(sample_rate_hz, 0);  // the length is known only at the end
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
  file.seekp(0) << wav_header(sample_rate_hz, written);
}

void check_outputs(const Job& job) {
  if (!job.out.empty()) {
    check_destination("--wav", job.out, ".wav");
    if (job.seconds > max_wav_s) throw InputError("--seconds: at most {} with --wav", max_wav_s);
  }
  if (!job.record.empty()) {
    check_destination("--record", job.record, lower_case(job.record.extension().string()));
    if (job.seconds > max_replay_s)
      throw InputError("--seconds: at most {} with --record", max_replay_s);
  }
}

// A replay or a mission overrules some of the job.
Report simulate(Job job) {
  check_outputs(job);
  const std::optional<Replay> replay =
      job.replay.empty() ? std::nullopt : std::optional(load_replay(job));
  if (replay) job.options.replayed = replay->world;
  const World world = load_world(job);
  const Clock::time_point start = Clock::now();
  Drive drive(world, job.options.outlook_in(world), true, job.options.car);
  if (replay) {
    naming_errors(job.replay.string(), [&] { drive.play(*replay); });
    job.seconds = drive.playback_length_s();
  } else if (!job.mission.empty()) {
    naming_errors("--mission", [&] {
      drive.start_mission(find_mission(drive.simulation().missions(), job.mission));
    });
    job.seconds = max_replay_s;
  }
  TrafficAudit audit;
  if (job.out.empty()) {
    drive_through(drive, job, audit, [] {});
  } else {
    write_whole(job.out, [&](std::ostream& file) { record_sound(drive, job, audit, file); });
  }
  if (!job.record.empty()) write_file(job.record, write_replay(drive.replay()));
  const SimState& state = drive.simulation().state();
  Report report = report_drive(drive.simulation());
  report["mission_won"] = state.mission.phase == Phase::Won;
  if (replay) report["replay_matches"] = state.hash() == replay->end_hash;
  report["roads_covered"] = std::round(drive.share_of_roads_driven() * 1000) / 1000.0;
  report["traffic_cars"] = drive.simulation().traffic().fleet().size();
  report["traffic_mean_kmh"] = std::round(audit.mean_kmh() * 10) / 10;
  report["traffic_collisions"] = audit.collisions();
  report["traffic_longest_wait_s"] = std::round(audit.longest_wait_s());
  report["traffic_hit"] = state.traffic.cars_hit;
  report["realtime_factor"] =
      std::round(drive.snapshot().time_s / seconds_between(start, Clock::now()));
  return report;
}

}  // namespace

Report run_sim(const Job& job) { return simulate(job); }

}  // namespace lowbeam
