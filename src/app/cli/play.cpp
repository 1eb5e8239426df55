#include <thread>
#include <utility>

#include "app/cli/timing.hpp"
#include "app/native_opener.hpp"
#include "app/native_sound.hpp"
#include "app/session.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "platform/native_png.hpp"
#include "platform/sdl/window.hpp"

namespace lowbeam {
namespace {

// A window's pixels cannot be read back, so the moment is drawn again on a device of its own.
NamedFile photograph(const Session& session) {
  gpu::NativeDevice darkroom;
  const Int2 size_px = session.photograph(darkroom);
  const std::vector<uint8_t> rgba = darkroom.read_screen();
  return {"lowbeam.png", encode_png(size_px, std::as_bytes(std::span(rgba)))};
}

// Counts all that the window's thread does between frames, presenting and input included.
class FrameTimer {
 public:
  explicit FrameTimer(Clock::time_point process_start) : process_start_(process_start) {}

  void count(const Session& session, const gpu::Device& device, double elapsed_s) {
    if (!session.drew_last_frame()) return;
    if (stats_.frames() == 0) first_frame_s_ = seconds_between(process_start_, Clock::now());
    const double since_ms = std::exchange(busy_until_ms_, busy_so_far_ms());
    stats_.add(busy_until_ms_ - since_ms, elapsed_s * 1000, session.occluded_fraction(),
               device.counters());
  }

  Report report(const gpu::Device& device) const {
    Report report = stats_.report(device);
    report["first_frame_ms"] = std::lround(first_frame_s_ * 1000);
    return report;
  }

 private:
  Clock::time_point process_start_;
  FrameStats stats_{600};
  double first_frame_s_ = 0;
  double busy_until_ms_ = busy_so_far_ms();
};

}  // namespace

Report run_play(const Job& job) {
  constexpr std::chrono::milliseconds poll_interval{2};
  const std::unique_ptr<Storage> storage = open_storage();
  World world = job.world.empty()
                    ? load_world({.world = usual_world(storage.get()), .options = job.options})
                    : load_world(job);
  Window window("Lowbeam", job.size, Window::usual_wheel_file());
  std::optional<gpu::NativeDevice> device(std::in_place, window.native());
  const Machine machine{.memory_gb = Window::memory_gb(),
                        .cores = static_cast<int>(std::thread::hardware_concurrency())};
  Session session(std::move(world), job.options,
                  {.machine = machine, .abilities = {.is_native = true, .storage = storage.get()}});
  session.use_device(&*device);
  if (!job.replay.empty()) watch_replay(job, session.game());

  std::optional<NativeSound> sound;
  Opener opener;
  Input input;
  Clock::time_point last_frame = Clock::now();
  FrameTimer timer(job.process_start);
  while (window.poll(input)) {
    const Display display = window.display();
    const Clock::time_point now = Clock::now();
    const double elapsed_s = seconds_between(last_frame, now);
    if (elapsed_s < (display.visible ? session.frame_interval_s(input) : 0.1)) {
      std::this_thread::sleep_for(poll_interval);
      continue;
    }
    last_frame = now;
    const Requests requests = session.frame(input, display, elapsed_s);
    input.end_frame();
    timer.count(session, *device, elapsed_s);
    const bool is_over = job.seconds > 0 && session.drive().snapshot().time_s >= job.seconds;
    if (requests.quit || is_over) break;
    if (!sound) sound.emplace();  // only now, since a sound server can be slow to answer
    sound->play(session.hear(), session.drive().car().voice.recorded);
    window.give(session.feel(), input);
    if (requests.save_picture) session.game().errands.to_keep = photograph(session);
    opener.update(window.exchange_files(std::exchange(session.game().errands, {})), session.game());
    if (requests.set_up_wheel) window.set_up_wheel();
    if (requests.toggle_fullscreen) window.toggle_fullscreen();
    if (device->is_lost()) {
      session.use_device(nullptr);
      if (!session.survive_device_loss()) throw std::runtime_error("the GPU keeps being lost");
      session.use_device(&device.emplace(window.native()));
    }
  }
  Report report = report_drive(session.drive().simulation());
  report.update(timer.report(*device));
  report["car"] = session.drive().car().name;
  report["missions_won"] = count_wins(session.game().career().progress());
  return report;
}

}  // namespace lowbeam
