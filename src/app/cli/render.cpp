#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/files.hpp"
#include "app/session.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/webgpu/native_device.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

void check_destination(const fs::path& out) {
  std::error_code ignored;
  if (lower_case(out.extension().string()) != ".png" || is_directory(out, ignored)) {
    throw InputError("--out: expected a .png file, found \"{}\"", out.string());
  }
  if (out.has_parent_path() && !is_directory(out.parent_path(), ignored)) {
    throw InputError("--out: there is no folder \"{}\"", out.parent_path().string());
  }
}

}  // namespace

Report run_render(const Job& job) {
  check_destination(job.out);
  const World world = load_world(job);
  gpu::NativeDevice device;
  Session session(world, job.options, {.adapts = false, .shows_interface = job.hud});
  session.use_device(&device);
  session.drive().skip(job.seconds);
  Report files = Report::array();
  for (uint32_t frame = 1; frame <= job.frames; ++frame) {
    session.frame({}, {job.size}, measured_frame_s);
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
