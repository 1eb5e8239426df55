#include <nlohmann/json.hpp>

#include "app/cli/acting.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/staged_screens.hpp"
#include "app/session.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "game/staged_crash.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "platform/native_files.hpp"
#include "platform/native_png.hpp"

namespace lowbeam {

namespace fs = std::filesystem;

void check_destination(std::string_view flag, const fs::path& path, std::string_view extension) {
  std::error_code ignored;
  if (lower_case(path.extension().string()) != extension || is_directory(path, ignored)) {
    throw InputError("{}: expected a {} file, found \"{}\"", flag, extension, path.string());
  }
  if (path.has_parent_path() && !is_directory(path.parent_path(), ignored)) {
    throw InputError("{}: there is no folder \"{}\"", flag, path.parent_path().string());
  }
}

void watch_replay(const Job& job, Game& game) {
  Replay replay = load_replay(job);
  naming_errors(job.replay.string(), [&] { game.watch(std::move(replay)); });
}

Report run_render(const Job& job) {
  check_destination("--out", job.out, ".png");
  World world = load_world(job);
  gpu::NativeDevice device;
  Session session(std::move(world), job.options,
                  {.adapts = false,
                   .abilities = {.is_native = job.hands != Hands::Touch,
                                 .shows_interface = job.hud || !job.screen.empty()}});
  session.use_device(&device);
  const Display display{job.size, static_cast<float>(job.pixel_ratio)};
  Input input;
  input.hands = job.hands;
  if (!job.replay.empty()) watch_replay(job, session.game());
  if (!job.mission.empty()) {
    naming_errors("--mission", [&] {
      Career& career = session.game().career();
      career.start(find_mission(career.missions(), job.mission));
    });
    session.drive().on_autopilot = true;
  }
  if (job.screen.empty()) {
    session.drive().skip(job.seconds);
  } else {
    input = stage_screen(session.game(), job.screen, job.seconds, job.hands, display);
    act_out(job.script, session.game(), input, display);
  }
  if (job.crash_kmh > 0) {
    stage_crash(session.drive(), static_cast<float>(job.crash_kmh), job.crash_s);
  }
  Report files = Report::array();
  for (uint32_t frame = 1; frame <= job.frames; ++frame) {
    session.frame(input, display, measured_frame_s);
    fs::path path = job.out;
    if (job.frames > 1) {
      path.replace_filename(std::format("{}-{:04}.png", job.out.stem().string(), frame));
    }
    const std::vector<uint8_t> rgba = device.read_screen();
    write_file(path, encode_png(job.size, std::as_bytes(std::span(rgba))));
    files.push_back(path.string());
  }
  return {{"device", device.info().name}, {"files", files}};
}

}  // namespace lowbeam
