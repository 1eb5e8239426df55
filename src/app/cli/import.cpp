#include <algorithm>
#include <future>
#include <map>
#include <ranges>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "core/error.hpp"
#include "import/map_painting.hpp"
#include "import/map_pictures.hpp"
#include "import/plan.hpp"
#include "platform/native_files.hpp"
#include "platform/native_png.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

constexpr int plan_px = 1600;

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
    const auto would_be_replaced = [&](const fs::path& source) {
      return equivalent(job.out / name, source, ignored);
    };
    if (std::ranges::any_of(job.import.files, would_be_replaced) ||
        std::ranges::any_of(job.import.heights, would_be_replaced)) {
      throw InputError("--out: it would replace {}, which it reads", (job.out / name).string());
    }
  }
}

// Every file is written in full before any takes its place, and a failure leaves no new folder.
Report write_folder(const fs::path& folder, const std::map<std::string, std::string>& files) {
  std::vector<fs::path> made;
  std::error_code cause;
  for (fs::path each = absolute(folder); !exists(each, cause) && !cause;
       each = each.parent_path()) {
    made.insert(made.begin(), each);
  }
  const auto waiting = [&](const std::string& name) { return folder / (name + ".new"); };
  try {
    create_directories(folder, cause);
    if (cause) throw InputError("--out: {}: {}", folder.string(), cause.message());
    for (const auto& [name, bytes] : files) {
      write_file(waiting(name), bytes);
      made.push_back(waiting(name));
    }
    Report paths = Report::array();
    for (const auto& [name, bytes] : files) {
      rename(waiting(name), folder / name);
      paths.push_back((folder / name).string());
    }
    return paths;
  } catch (...) {
    for (const fs::path& each : std::views::reverse(made)) remove(each, cause);
    throw;
  }
}

double rounded(float metres) { return std::round(metres * 100) / 100.0; }

void report_heights(const HeightGrid& heights, Report& report) {
  if (heights.empty()) return;
  const Int2 size = heights.frame().size;
  Vec2 range_m{INFINITY, -INFINITY};
  for_each_cell(Int2{0}, size - 1, [&](Int2 node) {
    const float height_m = heights.height_at_node(node);
    range_m = {std::min(range_m.x, height_m), std::max(range_m.y, height_m)};
  });
  report["grid"] = {size.x, size.y};
  report["height_range_m"] = {rounded(range_m.x), rounded(range_m.y)};
}

}  // namespace

Report run_import(const Job& job) {
  check_folder(job, {"world.json", "plan.png"});
  ProgressBar bar;
  const Progress progress = [&](std::string_view stage, float share) { bar.show(stage, share); };
  ImportJob import = job.import;
  import.name = (absolute(job.out) / "").lexically_normal().parent_path().filename().string();
  const Imported made = import_world(import, part_of(progress, 0, 0.5f));

  // What is checked and drawn is what was written, as it will be read.
  progress("Building the world", 0.5f);
  const std::string source = (import.files.empty() ? import.heights : import.files)[0].string();
  const World world = open_world(made.world_json, source, {});
  auto plan = std::async(std::launch::async, [&] { return png_of(draw_plan(world, plan_px)); });
  progress("Checking it", 0.7f);
  Report report = report_world(world, source);
  report_heights(world.file.land.heights, report);
  if (const std::optional<Vec2> cell = made.cell_m) {
    report["cell_m"] =
        cell->x == cell->y ? Report(rounded(cell->x)) : Report{rounded(cell->x), rounded(cell->y)};
  }
  report["assumed"] = made.assumed;
  report["skipped"] = made.skipped;
  progress("Drawing the plan", 0.85f);
  report["files"] =
      write_folder(job.out, {{"world.json", made.world_json}, {"plan.png", plan.get()}});
  progress("Done", 1);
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
