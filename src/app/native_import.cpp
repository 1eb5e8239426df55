#include "app/native_import.hpp"

#include <utility>

#include "core/file_errands.hpp"
#include "import/content.hpp"
#include "import/heights/landscape.hpp"
#include "import/heights/under_map.hpp"
#include "import/heights/under_painting.hpp"
#include "import/map_import.hpp"
#include "import/native_archive.hpp"
#include "import/osm_import.hpp"
#include "platform/native_reading.hpp"
#include "world/file_parts.hpp"

namespace lowbeam {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_source_bytes = max_heightmap_bytes;
constexpr size_t max_heightmaps = 16;

struct Sources {
  std::string map_path;
  std::string map_bytes;
  bool is_painted = false;
  std::vector<NamedHeightmap> heights;
};

void require_importable(std::string_view file_name, std::string_view bytes) {
  if (bytes.empty()) throw InputError("the file is empty");
  if (bytes.starts_with("BZh")) throw InputError("it is packed with bzip2; unpack it first");
  const Content content = content_of(file_name, bytes);
  if (content == Content::World)
    throw InputError("it is a world already; `lowbeam play` drives it");
  if (content == Content::Car) throw InputError("it is a car or a model; `--car` drives it");
  if (needs_importing(content)) return;
  if (content == Content::OtherJson) {
    throw InputError(
        "it is JSON, and a map is OpenStreetMap's XML or PBF; ask Overpass for [out:xml]");
  }
  throw InputError(
      "not a map or a heightmap: expected OpenStreetMap's XML or PBF, a PNG, a JPEG, a GeoTIFF, or "
      "a .hgt, .r16 or .r32 file");
}

NamedFile read_source(const fs::path& path) {
  NamedFile file{path.filename().string()};
  require_importable(file.name, read_start(path));
  file.bytes = read_file(path, max_source_bytes);
  if (content_of(file.name, file.bytes) != Content::Archive) return file;
  file = unpack_archive(file, max_source_bytes);
  require_importable(file.name, file.bytes);
  return file;
}

void add_source(const fs::path& path, bool is_heights, const ImportJob& job, Sources& sources) {
  NamedFile file = read_source(path);
  const Content content = content_of(file.name, file.bytes);
  const bool is_painted = content == Content::Picture && !is_heights && !shows_heights(file.bytes);
  if (is_heights || (content != Content::StreetMap && !is_painted)) {
    sources.heights.push_back({path.string(), read_heightmap(file.name, file.bytes, job.scale)});
    return;
  }
  if (!sources.map_path.empty()) throw InputError("it is a second map, after {}", sources.map_path);
  sources.map_path = path.string();
  sources.map_bytes = std::move(file.bytes);
  sources.is_painted = is_painted;
}

Sources read_sources(const ImportJob& job, const Progress& progress) {
  const size_t count = job.files.size() + job.heights.size();
  if (count == 0) throw InputError("expected a map, or --height and a heightmap; see --help");
  if (count > max_heightmaps + 1)
    throw InputError("more than the limit of {} heightmaps", max_heightmaps);
  Sources sources;
  for (size_t i = 0; i < count; ++i) {
    const bool is_heights = i >= job.files.size();
    const fs::path& path = is_heights ? job.heights[i - job.files.size()] : job.files[i];
    progress("Reading " + path.filename().string(), ratio(i, count));
    naming_errors(path.string(), [&] { add_source(path, is_heights, job, sources); });
  }
  return sources;
}

// Never cut within a letter.
std::string shortened(std::string name) {
  size_t end = std::min(name.size(), max_name_bytes);
  while (end > 0 && (static_cast<uint8_t>(name[end]) & 0xc0) == 0x80) --end;
  name.resize(end);
  return name.empty() ? "Imported" : name;
}

void refuse_unused(bool is_given, std::string_view flag, std::string_view use) {
  if (is_given) throw InputError("{} is only for {}", flag, use);
}

void append(std::vector<std::string>& notes, const std::vector<std::string>& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

Imported import_painting(const Sources& sources, const ImportJob& job, const Progress& progress) {
  refuse_unused(sources.heights.size() > 1, "a second heightmap", "a map that lies across both");
  const std::optional<Vec2> cell_m = job.scale.cell_m;
  if (cell_m && (cell_m->x != cell_m->y || cell_m->x > 50)) {
    throw InputError("--cell-m: a painted map's pixels are square, and at most 50 m");
  }
  progress("Laying streets", 0);
  MapImport map = import_map(decode_bitmap(sources.map_bytes), shortened(job.name),
                             cell_m ? std::optional(cell_m->x) : std::nullopt);
  Imported made{std::move(map.world_json), Vec2{map.pixel_m}, {}, std::move(map.skipped)};
  if (!cell_m) made.assumed.push_back(std::format("{:.3g} m to a pixel (--cell-m)", map.pixel_m));
  for (const NamedHeightmap& heights : sources.heights) {
    WorldFile city = parse_world_file(made.world_json);
    lay_under_painting(heights.map, job.scale.range_m.has_value(), city, made.assumed);
    append(made.skipped, heights.map.skipped);
    made.world_json = write_world_file(city);
  }
  return made;
}

Imported import_streets(Sources& sources, const ImportJob& job, const Progress& progress) {
  Imported made;
  OsmOptions options{.name = shortened(job.name), .progress = progress};
  if (!sources.heights.empty()) {
    options.heights = [&](const GeoBox& area) {
      return heights_under(sources.heights, area, made.assumed);
    };
  }
  const OsmImport town = import_osm(sources.map_bytes, options);
  made.world_json = write_world_file(town.file);
  for (const NamedHeightmap& tile : sources.heights) {
    made.cell_m = tile.map.cell_m;
    append(made.assumed, tile.map.all_assumed());
    append(made.skipped, tile.map.skipped);
  }
  append(made.assumed, town.assumed);
  append(made.skipped, town.skipped);
  return made;
}

Imported import_landscape(Heightmap map, const ImportJob& job, const Progress& progress) {
  const Vec2 cell_m = map.cell_m;
  MadeLandscape land =
      make_landscape(std::move(map), {shortened(job.name), job.water_m, job.centre, progress});
  return {write_world_file(land.file), cell_m, std::move(land.assumed), std::move(land.skipped)};
}

}  // namespace

Imported import_world(const ImportJob& job, const Progress& progress) {
  constexpr float reading = 0.2f;
  Sources sources = read_sources(job, part_of(progress, 0, reading));
  const Progress making = part_of(progress, reading, 1);
  if (sources.map_path.empty()) {
    refuse_unused(sources.heights.size() > 1, "a second heightmap", "a map that lies across both");
    NamedHeightmap& only = sources.heights.front();
    return naming_errors(only.name,
                         [&] { return import_landscape(std::move(only.map), job, making); });
  }
  refuse_unused(job.water_m || job.centre, job.centre ? "--centre" : "--water",
                "heights with no map");
  if (sources.heights.empty()) {
    refuse_unused(job.scale.range_m || job.scale.grid, job.scale.grid ? "--grid" : "--height-range",
                  "heights");
    refuse_unused(job.scale.cell_m && !sources.is_painted, "--cell-m", "heights or a painted map");
  }
  return naming_errors(sources.map_path, [&] {
    return sources.is_painted ? import_painting(sources, job, making)
                              : import_streets(sources, job, making);
  });
}

}  // namespace lowbeam
