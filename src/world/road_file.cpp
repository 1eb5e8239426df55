#include <algorithm>
#include <format>

#include "core/text.hpp"
#include "world/file_parts.hpp"

namespace lowbeam {
namespace {

constexpr std::array<std::string_view, 3> structure_names{"open", "bridge", "tunnel"};

RoadProfile read_profile(const JsonValue& value) {
  const auto kind = value.find("class");
  RoadProfile profile = default_profiles[kind ? kind->choice(road_class_names) : 0];
  if (const auto lanes = value.find("lanes")) {
    const std::vector<JsonValue> counts = lanes->items(2, 2);
    profile.lanes_forward = static_cast<uint8_t>(counts[0].whole_number(1, 6));
    profile.lanes_back = static_cast<uint8_t>(counts[1].whole_number(0, 6));
    if (profile.is_one_way()) profile.median_m = 0;
  }
  value.read("lane_m", profile.lane_m, 2, 5);
  value.read("median_m", profile.median_m, 0, 6);
  value.read("margin_m", profile.margin_m, 0, 3);
  value.read("pavement_m", profile.pavement_m, 0, 8);
  if (const auto limit = value.find("speed_kmh")) {
    profile.speed_limit_m_s = limit->number(10, 200) / kmh_per_m_s;
  }
  for (const std::string_view key : {"lanes", "lane_m", "median_m", "margin_m", "pavement_m"}) {
    if (!profile.is_urban() && value.find(key)) {
      value.refuse("a country road takes its widths from road_style; give this one another class");
    }
  }
  return profile;
}

void write_profile(JsonWriter& json, const RoadProfile& profile) {
  const RoadProfile& usual = default_profile(profile.kind);
  if (profile.is_urban()) {
    json.put("class", road_class_names[static_cast<size_t>(profile.kind)]);
    json.put_unless("lanes", Vec2{profile.lanes_forward, profile.lanes_back},
                    Vec2{usual.lanes_forward, usual.lanes_back});
    json.put_unless("lane_m", profile.lane_m, usual.lane_m);
    json.put_unless("median_m", profile.median_m, profile.is_one_way() ? 0 : usual.median_m);
    json.put_unless("margin_m", profile.margin_m, usual.margin_m);
    json.put_unless("pavement_m", profile.pavement_m, usual.pavement_m);
  }
  const auto kmh = [](const RoadProfile& of) {
    return std::round(of.speed_limit_m_s * kmh_per_m_s * 100) / 100;
  };
  json.put_unless("speed_kmh", kmh(profile), kmh(usual));
}

void read_passages(const JsonValue& value, RoadSpec& road) {
  const auto last = static_cast<uint32_t>(road.points.size()) - (road.closed ? 0 : 1);
  for (const JsonValue& item : optional_items(value, "passages", max_road_points)) {
    item.allow_keys({"kind", "layer", "from", "to"});
    Passage passage{static_cast<Structure>(item["kind"].choice(structure_names))};
    if (const auto layer = item.find("layer")) {
      const float number = layer->number(-max_layer, max_layer);
      if (number != std::floor(number)) layer->refuse("expected a whole number");
      passage.layer = static_cast<int8_t>(number);
    }
    const auto from = item.find("from");
    const auto to = item.find("to");
    const uint32_t first = from ? from->whole_number(0, last - 1) : 0;
    const uint32_t end = to ? to->whole_number(first + 1, last) : last;
    road.passages.resize(road.points.size());
    std::fill(road.passages.begin() + first, road.passages.begin() + end, passage);
  }
}

void write_passages(JsonWriter& json, const RoadSpec& road) {
  std::vector<std::array<size_t, 2>> runs;
  for (size_t i = 0; i < road.points.size() - (road.closed ? 0 : 1); ++i) {
    if (road.passage(i) == Passage{}) continue;
    if (i == 0 || road.passage(i) != road.passage(i - 1)) runs.push_back({i, i});
    ++runs.back()[1];
  }
  if (runs.empty()) return;
  json.key("passages").list(runs, [&](const std::array<size_t, 2>& run) {
    json.object([&] {
      const Passage passage = road.passage(run[0]);
      json.put("kind", structure_names[static_cast<size_t>(passage.structure)]);
      json.put_unless<int>("layer", passage.layer, 0);
      json.put("from", run[0]);
      json.put("to", run[1]);
    });
  });
}

float length_of(const RoadSpec& road) {
  float length_m = road.closed ? distance(road.points.back(), road.points.front()) : 0;
  for (size_t i = 1; i < road.points.size(); ++i) {
    length_m += distance(road.points[i], road.points[i - 1]);
  }
  return length_m;
}

void read_road_points(const JsonValue& value, Vec2 world_size_m, RoadSpec& road) {
  const Vec2 half_m = world_size_m / 2.0f;
  for (const JsonValue& item : value.items(2, max_road_points)) {
    const std::vector<JsonValue> numbers = item.items(2, 3);
    const Vec2 point{numbers[0].number(-half_m.x, half_m.x),
                     numbers[1].number(-half_m.y, half_m.y)};
    road.rises_m.push_back(numbers.size() == 3 ? numbers[2].number(-max_rise_m, max_rise_m) : 0);
    if (!road.points.empty() && distance(point, road.points.back()) < min_point_gap_m) {
      item.refuse(std::format("less than {} m from the point before it", min_point_gap_m));
    }
    road.points.push_back(point);
  }
}

RoadSpec read_road(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"name", "class", "lanes", "lane_m", "median_m", "margin_m", "pavement_m",
                    "speed_kmh", "closed", "passages", "points"});
  RoadSpec road{.profile = read_profile(value)};
  if (const auto name = value.find("name")) road.name = lower_case(name->text(max_road_name_bytes));
  if (const auto closed = value.find("closed")) road.closed = closed->boolean();
  read_road_points(value["points"], world_size_m, road);
  // Map tools close a ring by repeating its first point.
  if (road.points.front() == road.points.back()) {
    road.points.pop_back();
    road.rises_m.pop_back();
    road.closed = true;
  }
  if (road.closed && (road.points.size() < 3 ||
                      distance(road.points.front(), road.points.back()) < min_point_gap_m)) {
    value.refuse(
        std::format("a closed road needs three points, {} m or more apart", min_point_gap_m));
  }
  if (const float least_m = min_road_m * (road.closed ? 4.0f : 1.0f); length_of(road) < least_m) {
    value.refuse(std::format("shorter than {} m", least_m));
  }
  read_passages(value, road);
  return road;
}

}  // namespace

std::vector<RoadSpec> read_roads(const JsonValue& value, Vec2 world_size_m) {
  std::vector<RoadSpec> roads;
  float total_m = 0;
  for (const JsonValue& item : value.items(1, max_roads)) {
    total_m += length_of(roads.emplace_back(read_road(item, world_size_m)));
  }
  if (total_m > max_road_m) {
    value.refuse(std::format("longer in all than the limit of {} km", max_road_m / 1000));
  }
  return roads;
}

void write_roads(JsonWriter& json, const std::vector<RoadSpec>& roads) {
  json.put_objects("roads", roads, [&](const RoadSpec& road) {
    json.put_unless("name", lower_case(road.name), "");
    write_profile(json, road.profile);
    json.put_unless("closed", road.closed, false);
    write_passages(json, road);
    size_t index = 0;
    json.key("points").list(road.points, [&](Vec2 point) {
      const float rise_m = road.rises_m.empty() ? 0 : road.rises_m[index++];
      if (rise_m == 0) {
        json.value(point);
      } else {
        json.value(Vec3{point, rise_m});
      }
    });
  });
}

RoadPlace read_place(const JsonValue& value, const std::vector<RoadSpec>& roads) {
  const JsonValue which = value["road"];
  const float at_m = value["at_m"].number(0, max_road_m);
  if (which.is_number()) {
    return {which.whole_number(0, static_cast<uint32_t>(roads.size()) - 1), at_m};
  }
  std::vector<std::string_view> names;
  for (const RoadSpec& road : roads) {
    if (!road.name.empty()) names.emplace_back(road.name);
  }
  const std::string_view name = names[which.choice(names)];
  if (const auto count = std::ranges::count(names, name); count > 1) {
    which.refuse(std::format("{} roads have this name; give the number of one, from 0", count));
  }
  const auto road = std::ranges::find(roads, name, &RoadSpec::name);
  return {static_cast<uint32_t>(road - roads.begin()), at_m};
}

void write_place(JsonWriter& json, RoadPlace place, const std::vector<RoadSpec>& roads) {
  const std::string name = lower_case(roads[place.road].name);
  const auto has_name = [&](const RoadSpec& road) { return lower_case(road.name) == name; };
  if (!name.empty() && std::ranges::count_if(roads, has_name) == 1) {
    json.put("road", name);
  } else {
    json.put("road", place.road);
  }
  json.put("at_m", place.at_m);
}

}  // namespace lowbeam
