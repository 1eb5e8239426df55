#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/json_reader.hpp"
#include "core/json_writer.hpp"
#include "world/world_file.hpp"

// The limits of a world file, and what its readers and writers share.
namespace lowbeam {

inline constexpr size_t max_world_bytes = size_t{96} << 20;
inline constexpr float max_size_m = 32'000;  // floats hold a millimetre out to half of this
inline constexpr float max_height_m = 12'000;
inline constexpr size_t max_name_bytes = 48;
inline constexpr size_t max_road_name_bytes = 120;
inline constexpr size_t max_credit_bytes = 240;
inline constexpr size_t max_roads = 20'000;
inline constexpr size_t max_road_points = 5000;
inline constexpr float max_road_m = 5'000'000;  // of all together
inline constexpr float min_road_m = 2;
inline constexpr float min_point_gap_m = 0.5f;
inline constexpr float max_rise_m = 60;
inline constexpr int max_layer = 5;
inline constexpr size_t max_sites = 16;
inline constexpr size_t max_planted_trees = 1000;
inline constexpr size_t max_patches = 5000;
inline constexpr size_t max_lakes = 2000;
inline constexpr size_t max_rivers = 2000;
inline constexpr float max_river_m = 500'000;  // of all together
inline constexpr Vec2 river_widths_m{2, 120};
// These three hold for one outline, and for all lakes or all patches together.
inline constexpr size_t max_outline_points = 200'000;
inline constexpr float max_outline_m = 1'500'000;
inline constexpr float max_outline_km2 = 4000;  // of the boxes that hold them

inline constexpr std::array<std::string_view, 2> side_names{"left", "right"};
inline constexpr std::array<std::string_view, 2> site_kind_names{"station", "town"};

// A city has these unless its file gives others.
inline WoodsSpec no_woods() {
  return {.tries_per_hectare = 0, .boulders_per_hectare = 0, .plants_per_hectare = 0};
}

// An absent list is an empty one.
std::vector<JsonValue> optional_items(const JsonValue& parent, std::string_view key, size_t most);
Vec2 read_pair(const JsonValue& value, Vec2 low, Vec2 high);
Vec2 read_point(const JsonValue& value, Vec2 world_size_m);
std::vector<Vec2> read_points(const JsonValue& value, size_t at_least, size_t at_most,
                              Vec2 world_size_m);
Rings read_rings(const JsonValue& parent, std::string_view key, Vec2 world_size_m);

// Refuses outlines that together would take too long to index.
class OutlineBudget {
 public:
  void spend(const JsonValue& place, const Rings& rings);

 private:
  size_t points_ = 0;
  float length_m_ = 0;
  float area_km2_ = 0;
};

void limit_outlines(const JsonValue& place, const auto& things) {
  OutlineBudget budget;
  for (const auto& thing : things) budget.spend(place, thing.outline);
}

LandSpec read_land(const JsonValue& value, Vec2 world_size_m);
WaterSpec read_water(const JsonValue& value, Vec2 world_size_m);
std::vector<RoadSpec> read_roads(const JsonValue& value, Vec2 world_size_m);
// From the keys "road" and "at_m".
RoadPlace read_place(const JsonValue& value, const std::vector<RoadSpec>& roads);

// Each writes its key too, or nothing if it has nothing to say.
void write_land(JsonWriter& json, const LandSpec& land);
void write_water(JsonWriter& json, const WaterSpec& water);
void write_roads(JsonWriter& json, const std::vector<RoadSpec>& roads);
void write_place(JsonWriter& json, RoadPlace place, const std::vector<RoadSpec>& roads);

}  // namespace lowbeam
