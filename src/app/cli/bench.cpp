#include <format>
#include <map>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/frame_stats.hpp"
#include "app/session.hpp"
#include "gpu/webgpu/native_device.hpp"

namespace lowbeam {
namespace {

// Timestamps slow a frame, so these come from further frames, after the timed ones.
Report time_passes(gpu::NativeDevice& device, Session& session, const Job& job) {
  if (!device.start_timing_passes()) return Report::object();
  const uint32_t frames = std::min(job.frames, 30U);
  std::map<std::string_view, std::vector<double>> times_ms;
  for (uint32_t frame = 0; frame < frames; ++frame) {
    session.frame({}, {job.size}, measured_frame_s);
    for (const gpu::PassTime& pass : device.last_frames_pass_times()) {
      times_ms.try_emplace(pass.name, frames).first->second[frame] += pass.ms;
    }
  }
  Report report;
  for (const auto& [name, times] : times_ms) report[name] = percentile(times, 0.5);
  return report;
}

// At each keyframe, puts the car back on the longest avenue, or failing that the longest road.
void carry_across(Drive& drive, float speed_m_s, float seconds) {
  SimState state = drive.simulation().state();
  if (!state.is_keyframe()) return;
  const RoadGraph& graph = drive.simulation().world().roads();
  const std::span roads = graph.roads();
  const auto longest = std::ranges::max_element(roads, {}, [](const Road& road) {
    return std::pair{road.profile.kind == RoadClass::Avenue, road.length_m};
  });
  const RoadSample place = graph.at({static_cast<uint32_t>(longest - roads.begin()),
                                     wrap(speed_m_s * seconds, longest->length_m)});
  state.car = car_at(
      drive.simulation().car_spec(),
      {at_height(place.position, place.height_m), facing(at_height(place.forward, place.grade))},
      speed_m_s);
  drive.restore(state);
}

}  // namespace

// As many frames again come first, to warm up, and each is finished before the next begins.
Report run_bench(const Job& job) {
  World world = load_world(job);
  gpu::NativeDevice device;
  Session session(std::move(world), job.options, {.adapts = false});
  session.use_device(&device);
  session.drive().skip(job.seconds);

  const Input hands_off;
  FrameStats stats(job.frames);
  double first_frame_s = 0;
  for (uint32_t frame = 0; frame < 2 * job.frames; ++frame) {
    if (job.cross_kmh > 0) {
      carry_across(session.drive(), ratio(job.cross_kmh, kmh_per_m_s),
                   static_cast<float>(frame * measured_frame_s));
    }
    const Clock::time_point start = Clock::now();
    session.frame(hands_off, {job.size}, measured_frame_s);
    const Clock::time_point submitted = Clock::now();
    device.wait_until_idle();
    const Clock::time_point finished = Clock::now();
    if (frame == 0) first_frame_s = seconds_between(job.process_start, finished);
    stats.add(seconds_between(start, submitted) * 1000, seconds_between(start, finished) * 1000,
              session.occluded_fraction(), device.counters());
  }
  Report report = stats.report(device);
  report["size"] = std::format("{}x{}", job.size.x, job.size.y);
  report["quality"] = tiers[session.governor().tier()].name;
  report["first_frame_ms"] = std::lround(first_frame_s * 1000);
  report["gpu_ms"] = time_passes(device, session, job);
  return report;
}

}  // namespace lowbeam
