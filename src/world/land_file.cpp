#include <format>

#include "core/error.hpp"
#include "core/random.hpp"
#include "world/file_parts.hpp"
#include "world/island.hpp"

namespace lowbeam {
namespace {

constexpr JsonWriter::Layout lines = JsonWriter::Layout::Lines;

std::vector<Relief> read_reliefs(const JsonValue& land, std::string_view key, float shortest_m) {
  std::vector<Relief> reliefs;
  for (const JsonValue& item : optional_items(land, key, 6)) {
    item.allow_keys({"wavelength_m", "height_m"});
    const float wavelength_m = item["wavelength_m"].number(shortest_m, max_size_m);
    reliefs.push_back({wavelength_m, item["height_m"].number(0, wavelength_m / 5)});
  }
  return reliefs;
}

void write_reliefs(JsonWriter& json, std::string_view key, const std::vector<Relief>& reliefs) {
  json.put_objects(key, reliefs, [&](const Relief& relief) {
    json.put("wavelength_m", relief.wavelength_m);
    json.put("height_m", relief.height_m);
  });
}

// Nearly any change to packed levels still unpacks, as other land.
uint32_t check_of(std::string_view levels) {
  return static_cast<uint32_t>(hash_bytes(std::as_bytes(std::span(levels))));
}

HeightGrid read_grid(const JsonValue& value) {
  value.allow_keys({"size", "corner_m", "cell_m", "middle_m", "step_m", "levels", "check"});
  const std::vector<JsonValue> size = value["size"].items(2, 2);
  GridFrame frame{
      .size = {size[0].whole_number(2, max_grid_side), size[1].whole_number(2, max_grid_side)},
      .corner_m = read_pair(value["corner_m"], Vec2{-1e6f}, Vec2{1e6f}),
      .cell_m = read_pair(value["cell_m"], Vec2{0.01f}, Vec2{max_size_m})};
  if (int64_t{frame.size.x} * frame.size.y > max_grid_nodes) {
    value["size"].refuse(std::format("more than the limit of {} nodes", max_grid_nodes));
  }
  value.read("middle_m", frame.middle_m, -max_height_m, max_height_m);
  value.read("step_m", frame.step_m, 0, 1);
  const std::string levels = value["levels"].text(max_world_bytes);
  if (const auto check = value.find("check");
      check && check->whole_number(0, UINT32_MAX) != check_of(levels)) {
    check->refuse("the levels have changed since they were written, if only in letter case");
  }
  try {
    return HeightGrid::unpack(frame, levels);
  } catch (const InputError& error) {
    value["levels"].refuse(error.what());
  }
}

void write_grid(JsonWriter& json, std::string_view key, const HeightGrid& grid) {
  if (grid.is_flat()) return;
  json.key(key).object([&] {
    const GridFrame& frame = grid.frame();
    json.put("size", Vec2{frame.size});
    json.put("corner_m", frame.corner_m);
    json.put("cell_m", frame.cell_m);
    json.put("middle_m", frame.middle_m);
    json.put("step_m", frame.step_m);
    const std::string levels = grid.pack();
    json.put("check", check_of(levels));
    json.key("levels").literal('"' + levels + '"');
  });
}

// Points as [x, z, height].
std::vector<Vec3> read_heights_along(const JsonValue& value, size_t at_least, Vec2 world_size_m) {
  const Vec2 half_m = world_size_m / 2.0f;
  std::vector<Vec3> points;
  for (const JsonValue& item : value.items(at_least, max_island_points)) {
    const std::vector<JsonValue> numbers = item.items(3, 3);
    const Vec3 point{numbers[0].number(-half_m.x, half_m.x), numbers[1].number(-half_m.y, half_m.y),
                     numbers[2].number(0, 2000)};
    points.push_back(point);
  }
  return points;
}

Island read_island(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"shores", "ridges"});
  IslandSpec spec;
  size_t points = 0;
  for (const JsonValue& item : value["shores"].items(1, max_island_points)) {
    points += spec.shores.emplace_back(read_heights_along(item, 3, world_size_m)).size();
  }
  for (const JsonValue& item : optional_items(value, "ridges", max_island_points)) {
    item.allow_keys({"reach_m", "crest"});
    spec.ridges.push_back(
        {item["reach_m"].number(30, 10'000), read_heights_along(item["crest"], 1, world_size_m)});
    points += spec.ridges.back().crest.size();
  }
  if (points > max_island_points) {
    value.refuse(std::format("past the limit of {} points", max_island_points));
  }
  return shape_island(std::move(spec));
}

void write_island(JsonWriter& json, const IslandSpec& spec) {
  json.put("shores", spec.shores);
  json.put_objects("ridges", spec.ridges, [&](const Ridge& ridge) {
    json.put("reach_m", ridge.reach_m);
    json.put("crest", ridge.crest);
  });
}

std::optional<float> read_level(const JsonValue& parent) {
  const auto level = parent.find("level_m");
  if (!level) return std::nullopt;
  return level->number(-max_height_m, max_height_m);
}

std::vector<RiverSpec> read_rivers(const JsonValue& water, Vec2 world_size_m) {
  std::vector<RiverSpec> rivers;
  float length_m = 0;
  for (const JsonValue& item : optional_items(water, "rivers", max_rivers)) {
    item.allow_keys({"width_m", "points"});
    RiverSpec river{read_points(item["points"], 2, max_road_points, world_size_m)};
    item.read("width_m", river.width_m, river_widths_m.x, river_widths_m.y);
    for (size_t i = 1; i < river.points.size(); ++i) {
      length_m += distance(river.points[i - 1], river.points[i]);
    }
    if (length_m > max_river_m) {
      item.refuse(std::format("past the limit of {} km of river", max_river_m / 1000));
    }
    rivers.push_back(std::move(river));
  }
  return rivers;
}

}  // namespace

LandSpec read_land(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"heights", "sculpt", "island", "hills", "bumps", "mountains"});
  LandSpec land{.hills = read_reliefs(value, "hills", 40),
                .bumps = read_reliefs(value, "bumps", 8),
                .mountains = read_reliefs(value, "mountains", 200)};
  if (const auto grid = value.find("heights")) land.heights = read_grid(*grid);
  if (const auto grid = value.find("sculpt")) land.sculpt = read_grid(*grid);
  if (const auto island = value.find("island")) {
    land.island.edit() = read_island(*island, world_size_m);
  }
  return land;
}

void write_land(JsonWriter& json, const LandSpec& land) {
  if (land.heights.is_flat() && land.sculpt.is_flat() && !land.island.is_set() &&
      land.hills.empty() && land.bumps.empty() && land.mountains.empty()) {
    return;
  }
  json.key("land").object(
      [&] {
        if (land.island.is_set()) {
          json.key("island").object([&] { write_island(json, land.island->spec); }, lines);
        }
        write_reliefs(json, "hills", land.hills);
        write_reliefs(json, "bumps", land.bumps);
        write_reliefs(json, "mountains", land.mountains);
        write_grid(json, "heights", land.heights);
        write_grid(json, "sculpt", land.sculpt);
      },
      lines);
}

WaterSpec read_water(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"level_m", "sea", "lakes", "rivers"});
  WaterSpec water{.level_m = read_level(value),
                  .sea = read_rings(value, "sea", world_size_m),
                  .rivers = read_rivers(value, world_size_m)};
  for (const JsonValue& item : optional_items(value, "lakes", max_lakes)) {
    item.allow_keys({"level_m", "outline"});
    water.lakes.push_back({read_rings(item, "outline", world_size_m), read_level(item)});
  }
  limit_outlines(value, water.lakes);
  return water;
}

void write_water(JsonWriter& json, const WaterSpec& water) {
  if (water == WaterSpec{}) return;
  json.key("water").object(
      [&] {
        if (water.level_m) json.put("level_m", *water.level_m);
        json.put_unless("sea", water.sea, {});
        json.put_objects("lakes", water.lakes, [&](const LakeSpec& lake) {
          if (lake.level_m) json.put("level_m", *lake.level_m);
          json.put("outline", lake.outline);
        });
        json.put_objects("rivers", water.rivers, [&](const RiverSpec& river) {
          json.put("width_m", river.width_m);
          json.put("points", river.points);
        });
      },
      lines);
}

}  // namespace lowbeam
