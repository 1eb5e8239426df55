#include <map>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/files.hpp"
#include "core/error.hpp"
#include "import/map_import.hpp"
#include "import/map_painting.hpp"
#include "import/map_pictures.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t max_map_bytes = uintmax_t{64} << 20;
constexpr size_t max_name_bytes = 48;
constexpr int plan_px = 2048;

std::string png_of(const Bitmap& bitmap) {
  return encode_png(bitmap.size, std::as_bytes(std::span(bitmap.cells)));
}

void check_folder(const Job& job, std::initializer_list<std::string_view> names) {
  std::error_code ignored;
  if (job.out.empty() || (exists(job.out, ignored) && !is_directory(job.out, ignored))) {
    throw InputError("--out: \"{}\" is not a folder", job.out.string());
  }
  for (const std::string_view name : names) {
    if (!job.force && exists(job.out / name, ignored)) {
      throw InputError("--out: {} is already there; --force replaces it",
                       (job.out / name).string());
    }
    if (equivalent(job.out / name, job.world, ignored)) {
      throw InputError("--out: it would replace the map {}", job.world);
    }
  }
}

Report write_folder(const fs::path& folder, const std::map<std::string, std::string>& files) {
  std::error_code cause;
  create_directories(folder, cause);
  if (cause) throw InputError("--out: {}: {}", folder.string(), cause.message());
  Report paths = Report::array();
  for (const auto& [name, bytes] : files) {
    write_file(folder / name, bytes);
    paths.push_back((folder / name).string());
  }
  return paths;
}

std::string name_for(const fs::path& folder) {
  const std::string name =
      (absolute(folder) / "").lexically_normal().parent_path().filename().string();
  return name.empty() ? "City" : name.substr(0, max_name_bytes);
}

}  // namespace

Report run_import(const Job& job) {
  check_folder(job, {"world.json", "plan.png"});
  const MapImport map = naming_errors(job.world, [&] {
    return import_map(decode_bitmap(read_file(job.world, max_map_bytes)), name_for(job.out),
                      job.cell_m);
  });
  const World world = open_world(map.world_json, job.world, {});
  Report report = report_world(world, job.world);
  report["cell_m"] = std::round(map.pixel_m * 1000) / 1000.0;
  report["skipped"] = map.skipped;
  report["files"] = write_folder(
      job.out, {{"world.json", map.world_json}, {"plan.png", png_of(draw_plan(world, plan_px))}});
  return report;
}

Report run_template(const Job& job) {
  check_folder(job, {"map.png", "key.png"});
  Report report;
  for (const auto& [name, hex] : colour_key) report[name] = std::format("#{:06x}", hex);
  report["files"] = write_folder(
      job.out, {{"map.png", png_of(draw_template())}, {"key.png", png_of(draw_colour_key())}});
  return report;
}

}  // namespace lowbeam
