#include <fstream>

#include <nlohmann/json.hpp>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "app/cli/commands.hpp"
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

// Written beside its place and then moved there, so that a failure leaves any old picture whole.
void write_png(const fs::path& path, Int2 size, const std::vector<uint8_t>& rgba) {
  const fs::path partial = path.string() + ".partial";
  std::ofstream file(partial, std::ios::binary);
  const auto append = [](void* stream, void* bytes, int count) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &file, size.x, size.y, 4, rgba.data(), 0);
  file.close();
  if (!file) {
    const std::error_code cause(errno, std::generic_category());
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw std::system_error(cause, "cannot write " + path.string());
  }
  fs::rename(partial, path);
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
    write_png(path, job.size, device.read_screen());
    files.push_back(path.string());
  }
  return {{"device", device.info().name}, {"files", files}};
}

}  // namespace lowbeam
