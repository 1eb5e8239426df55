#include <cstdlib>
#include <iostream>

#include <malloc.h>
#include <nlohmann/json.hpp>
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#endif

#include "app/cli/commands.hpp"
#include "app/session.hpp"
#include "core/text.hpp"
#include "game/build/editor.hpp"
#include "game/build/random_edits.hpp"
#include "gpu/webgpu/native_device.hpp"

namespace lowbeam {
namespace {

constexpr double longest_stint_s = 180;
constexpr double between_frames_s = 20;
constexpr size_t heap_slack_bytes = size_t{2} << 20;
constexpr size_t heap_slack_bytes_a_stint = size_t{32} << 10;  // lavapipe's compiler leaks 18 kB

struct Holdings {
  size_t gpu_bytes;
  size_t gpu_objects;
  size_t heap_bytes;
};

size_t heap_bytes() {
#if __has_feature(address_sanitizer)
  return __sanitizer_get_current_allocated_bytes();  // it has a heap of its own
#else
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

// Plays in stints, each with another world, car, tier, weather and window.
class Soak {
 public:
  explicit Soak(const Job& job)
      : job_(&job),
        home_(load_world(job).file),
        session_(build_world(home_), job.options, {.adapts = false}),
        random_{scramble(home_.seed)} {
    open_device();
  }

  void play_stint(uint32_t number, double seconds) {
    const std::span others = built_in_worlds();
    session_.game().change_world(build_world(
        number % 2 == 0 ? home_ : parse_world_file(others[number / 2 % others.size()].bytes)));
    session_.set_option("car", built_in_cars()[random_.below(built_in_cars().size())].name);
    session_.set_option("quality", tiers[random_.below(tiers.size())].name);
    session_.drive().set_outlook(
        {random_.between(0, 24), max_clock_rate, random_.unit(), Forecast::Changing});
    size_ = glm::max(Int2{Vec2{job_->size} * (0.5f + random_.in_unit_square())}, 16);
    edit();
    drive(seconds * 0.6);
    crash();
    if (const size_t missions = session_.drive().simulation().missions().size(); missions > 0) {
      session_.drive().start_mission(random_.below(missions));
    }
    drive(seconds * 0.4);
    if (job_->plants_leak) plant_leak();
  }

  // Always in the same scene, so that any difference is what has not been given back.
  Holdings measure() {
    session_.game().change_world(build_world(home_));
    session_.set_option("car", "coupe");
    session_.set_option("quality", "eco");
    // An old renderer keeps room for the scenes that it has seen.
    session_.use_device(device_.get());
    size_ = job_->size;
    for (int frame = 0; frame < 2; ++frame) draw();
    return {device_->counters().bytes, device_->count_objects(), heap_bytes()};
  }

  // A driver's compiler grows for as long as its device is open, which is not ours to give back.
  size_t heap_between_devices() {
    measure();
    session_.use_device(nullptr);
    leaked_buffers_.clear();
    device_.reset();
    const size_t bytes = heap_bytes();
    open_device();
    return bytes;
  }

  uint32_t edits = 0;
  uint32_t impacts = 0;
  double driven_s = 0;
  double game_days = 0;

 private:
  void open_device() {
    device_ = std::make_unique<gpu::NativeDevice>();
    session_.use_device(device_.get());
  }

  void draw() {
    session_.frame({}, {size_}, measured_frame_s);
    device_->wait_until_idle();
  }

  void drive(double seconds) {
    session_.drive().on_autopilot = true;
    driven_s += seconds;
    const WeatherState& weather = session_.drive().simulation().state().weather;
    game_days -= weather.days();
    const int frames = 1 + static_cast<int>(seconds / between_frames_s);
    for (int frame = 0; frame < frames; ++frame) {
      session_.drive().advance(seconds / frames);
      draw();
    }
    game_days += weather.days();
  }

  // Flat out and blind, and then part of the way back.
  void crash() {
    Drive& drive = session_.drive();
    drive.on_autopilot = false;
    drive.controls = {.steer = random_.spread(0.15f), .throttle = 1};
    drive.advance(8);
    impacts += drive.simulation().state().tally.impacts;
    draw();
    drive.rewinding = true;
    drive.advance(random_.between(0, 3));
    drive.rewinding = false;
  }

  void edit() {
    constexpr int uses = 4;
    Game& game = session_.game();
    build::Editor editor(game.shared_world());
    const Vec2 spawn = game.world().roads().at(game.world().file.spawn).position;
    for (int i = 0; i < uses; ++i) {
      const auto world = editor.world();
      const auto tool = static_cast<build::Tool>(1 + random_.below(build::tool_guides.size() - 1));
      editor.commit(plan_use(*world, random_use(*world, tool, spawn, 250, random_)));
      edits += editor.world() == world ? 0 : 1;
    }
    draw();
    game.show_world(editor.world(), {.half_m = game.world().file.size_m});
    draw();
    game.drive_on(lane_pose(*editor.world(), {editor.world()->file.spawn}));
  }

  void plant_leak() {
    leaked_buffers_.push_back(device_->create_buffer(gpu::BufferKind::Vertices, 256));
    leaked_heap_.emplace_back(8 * heap_slack_bytes, ' ');
  }

  const Job* job_;
  WorldFile home_;
  std::unique_ptr<gpu::NativeDevice> device_;
  Session session_;
  Random random_;
  Int2 size_{0};
  std::vector<std::unique_ptr<gpu::Buffer>> leaked_buffers_;
  std::vector<std::string> leaked_heap_;
};

}  // namespace

Report run_soak(const Job& job) {
  constexpr uint32_t stints_a_sample = 6;
  const double seconds = job.hours * 3600;
  const uint32_t stints = std::max(2U, static_cast<uint32_t>(std::ceil(seconds / longest_stint_s)));
  // Each frame that lavapipe's threads have queued keeps tens of megabytes until its slot is used
  // again, which would swamp the heap's figure.
  setenv("LP_NUM_THREADS", "0", 0);
  Soak soak(job);
  // The first stints fill whatever is filled once.
  const uint32_t first_stints = std::max(1U, stints / 20);
  for (uint32_t stint = 0; stint < first_stints; ++stint) soak.play_stint(stint, seconds / stints);
  const size_t first_heap_bytes = soak.heap_between_devices();
  std::vector<Holdings> samples{soak.measure()};
  for (uint32_t stint = first_stints + 1; stint <= stints; ++stint) {
    soak.play_stint(stint - 1, seconds / stints);
    if (stint % stints_a_sample != 0 && stint != stints) continue;
    samples.push_back(soak.measure());
    std::cerr << std::format("{:.2f} of {} hours\n", soak.driven_s / 3600, job.hours);
  }
  const size_t last_heap_bytes = soak.heap_between_devices();

  Report report{{"hours", job.hours},
                {"game_days", std::round(soak.game_days)},
                {"edits", soak.edits},
                {"impacts", soak.impacts}};
  for (const Holdings& sample : samples) {
    report["gpu_bytes"].push_back(sample.gpu_bytes);
    report["gpu_objects"].push_back(sample.gpu_objects);
    report["heap_bytes"].push_back(sample.heap_bytes);
  }
  report["heap_bytes_without_gpu"] = {first_heap_bytes, last_heap_bytes};
  std::vector<std::string> leaks;
  const auto judge = [&](const char* name, size_t first, size_t last, size_t slack = 0) {
    if (last > first + slack)
      leaks.push_back(std::format("{} grew from {} to {}", name, first, last));
  };
  judge("gpu_bytes", samples.front().gpu_bytes, samples.back().gpu_bytes);
  judge("gpu_objects", samples.front().gpu_objects, samples.back().gpu_objects);
  judge("heap_bytes", first_heap_bytes, last_heap_bytes,
        heap_slack_bytes + stints * heap_slack_bytes_a_stint);
  if (!leaks.empty()) throw std::runtime_error("something leaks: " + comma_separated(leaks));
  return report;
}

}  // namespace lowbeam
