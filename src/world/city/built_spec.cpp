#include "world/city/built_spec.hpp"

#include <format>
#include <iterator>

#include "core/json_reader.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

// Runs of points are flat lists, x then z, since a town has a million of them.
std::vector<Vec2> read_points(const JsonValue& value, size_t at_least, size_t at_most,
                              Vec2 world_size_m) {
  const std::vector<float> numbers = value.numbers(2 * at_least, 2 * at_most);
  if (numbers.size() % 2 != 0) value.refuse("expected an x and a z for each point");
  std::vector<Vec2> points;
  points.reserve(numbers.size() / 2);
  for (size_t i = 0; i < numbers.size(); i += 2) {
    const Vec2 point = points.emplace_back(numbers[i], numbers[i + 1]);
    if (std::abs(point.x) > world_size_m.x / 2 || std::abs(point.y) > world_size_m.y / 2) {
      value.refuse(std::format("the point {}, {} is off the map", point.x, point.y));
    }
  }
  return points;
}

Vec2 read_point(const JsonValue& value, Vec2 world_size_m) {
  return read_points(value, 1, 1, world_size_m)[0];
}

template <typename Choice>
void read_choice(const JsonValue& parent, std::string_view key, Choice& choice,
                 std::span<const std::string_view> names) {
  if (const auto value = parent.find(key)) choice = static_cast<Choice>(value->choice(names));
}

BuildingSpec read_building(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"outline", "height_m", "storeys", "kind", "roof", "colour"});
  BuildingSpec building;
  size_t points = 0;
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};
  for (const JsonValue& ring : value["outline"].items(1, max_building_points / 3)) {
    building.outline.push_back(read_points(ring, 3, max_building_points, world_size_m));
    points += building.outline.back().size();
    for (const Vec2 point : building.outline.back()) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  if (points > max_building_points) {
    value.refuse(std::format("past the limit of {} points", max_building_points));
  }
  if (std::max(high.x - low.x, high.y - low.y) > max_building_span_m) {
    value.refuse(std::format("wider than the limit of {} m", max_building_span_m));
  }
  value.read("height_m", building.height_m, 0, max_building_height_m);
  if (const auto storeys = value.find("storeys")) {
    building.storeys = static_cast<uint8_t>(storeys->whole_number(0, UINT8_MAX));
  }
  read_choice(value, "kind", building.kind, building_kind_names);
  read_choice(value, "roof", building.roof, roof_shape_names);
  if (const auto colour = value.find("colour")) {
    building.colour = read_hex_colour(colour->text(48));
    if (!building.colour) colour->refuse(R"(expected a colour such as "#e03c28")");
  }
  return building;
}

HouseSpec read_house(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"kind", "at", "facing_deg"});
  HouseSpec house{.at = read_point(value["at"], world_size_m)};
  read_choice(value, "kind", house.kind, house_kind_names);
  value.read("facing_deg", house.facing_deg, -360, 360);
  return house;
}

FenceSpec read_fence(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"kind", "points"});
  FenceSpec fence{.points = read_points(value["points"], 2, max_fence_points, world_size_m)};
  read_choice(value, "kind", fence.kind, fence_kind_names);
  return fence;
}

LampSpec read_lamp(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"kind", "at"});
  LampSpec lamp{.at = read_point(value["at"], world_size_m)};
  read_choice(value, "kind", lamp.kind, lamp_kind_names);
  return lamp;
}

VillageSpec read_village(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"kind", "at", "radius_m"});
  VillageSpec village{.at = read_point(value["at"], world_size_m)};
  read_choice(value, "kind", village.kind, village_kind_names);
  value.read("radius_m", village.radius_m, 20, 2000);
  return village;
}

void append_points(std::string& text, std::span<const Vec2> points) {
  for (const Vec2& point : points) {
    std::format_to(std::back_inserter(text), "{}{},{}", &point == points.data() ? "[" : ", ",
                   point.x, point.y);
  }
  text += ']';
}

void append_choice(std::string& text, std::string_view key, auto choice, const auto& names) {
  std::format_to(std::back_inserter(text), R"("{}": "{}", )", key,
                 names[static_cast<size_t>(choice)]);
}

void append_place(std::string& text, Vec2 at) {
  text += R"("at": )";
  append_points(text, {&at, 1});
}

void append(std::string& text, const BuildingSpec& building) {
  const auto out = std::back_inserter(text);
  if (building.kind != BuildingKind::Any) {
    append_choice(text, "kind", building.kind, building_kind_names);
  }
  if (building.roof != RoofShape::Any) append_choice(text, "roof", building.roof, roof_shape_names);
  if (building.height_m > 0) std::format_to(out, R"("height_m": {}, )", building.height_m);
  if (building.storeys > 0) std::format_to(out, R"("storeys": {}, )", building.storeys);
  if (building.colour) std::format_to(out, R"("colour": "#{:06x}", )", *building.colour);
  text += R"("outline": [)";
  for (const std::vector<Vec2>& ring : building.outline) {
    if (&ring != building.outline.data()) text += ", ";
    append_points(text, ring);
  }
  text += ']';
}

void append(std::string& text, const HouseSpec& house) {
  append_choice(text, "kind", house.kind, house_kind_names);
  append_place(text, house.at);
  text += std::format(R"(, "facing_deg": {})", house.facing_deg);
}

void append(std::string& text, const FenceSpec& fence) {
  append_choice(text, "kind", fence.kind, fence_kind_names);
  text += R"("points": )";
  append_points(text, fence.points);
}

void append(std::string& text, const LampSpec& lamp) {
  append_choice(text, "kind", lamp.kind, lamp_kind_names);
  append_place(text, lamp.at);
}

void append(std::string& text, const VillageSpec& village) {
  append_choice(text, "kind", village.kind, village_kind_names);
  append_place(text, village.at);
  text += std::format(R"(, "radius_m": {})", village.radius_m);
}

void append_list(std::string& text, std::string_view key, const auto& items) {
  if (items.empty()) return;
  text += std::format(",\n    \"{}\": [", key);
  for (const auto& item : items) {
    text += &item == items.data() ? "\n      {" : ",\n      {";
    append(text, item);
    text += '}';
  }
  text += "\n    ]";
}

}  // namespace

BuiltSpec read_built(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"style", "buildings", "houses", "fences", "lamps", "villages", "cleared"});
  const auto read_list = [&](std::string_view key, size_t most, auto& list, const auto& read) {
    const auto items = value.find(key);
    if (!items) return;
    for (const JsonValue& item : items->items(0, most)) list.push_back(read(item, world_size_m));
  };
  BuiltSpec built;
  read_choice(value, "style", built.style, vernacular_names);
  read_list("buildings", max_listed_buildings, built.buildings, read_building);
  read_list("houses", max_listed_things, built.houses, read_house);
  read_list("fences", max_listed_things, built.fences, read_fence);
  read_list("lamps", max_listed_things, built.lamps, read_lamp);
  read_list("villages", max_villages, built.villages, read_village);
  if (const auto cleared = value.find("cleared")) {
    built.cleared = read_points(*cleared, 0, max_listed_things, world_size_m);
  }
  float fence_m = 0;
  for (const FenceSpec& fence : built.fences) {
    for (size_t i = 1; i < fence.points.size(); ++i) {
      fence_m += distance(fence.points[i - 1], fence.points[i]);
    }
  }
  if (fence_m > max_fence_length_m) {
    value["fences"].refuse(
        std::format("longer in all than the limit of {} km", max_fence_length_m / 1000));
  }
  return built;
}

std::string write_built(const BuiltSpec& built) {
  std::string text =
      std::format("{{\n    \"style\": \"{}\"", vernacular_names[static_cast<size_t>(built.style)]);
  append_list(text, "villages", built.villages);
  append_list(text, "houses", built.houses);
  append_list(text, "fences", built.fences);
  append_list(text, "lamps", built.lamps);
  if (!built.cleared.empty()) {
    text += ",\n    \"cleared\": ";
    append_points(text, built.cleared);
  }
  append_list(text, "buildings", built.buildings);
  return text + "\n  }";
}

}  // namespace lowbeam
