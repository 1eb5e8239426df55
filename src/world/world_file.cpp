#include "world/world_file.hpp"

#include <array>
#include <chrono>

#include "core/error.hpp"
#include "core/json_reader.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

constexpr float max_size_m = 10'000;  // floats hold a millimetre out to half of this
constexpr float max_road_m = 500'000;
constexpr float min_point_gap_m = 10;
constexpr float max_rise_m = 60;
constexpr size_t max_name_bytes = 48;
constexpr std::array<std::string_view, 2> sides{"left", "right"};

// An absent list is an empty one.
std::vector<JsonValue> optional_items(const JsonValue& parent, std::string_view key, size_t most) {
  const auto list = parent.find(key);
  return list ? list->items(0, most) : std::vector<JsonValue>{};
}

Vec2 read_pair(const std::vector<JsonValue>& items, Vec2 low, Vec2 high) {
  return {items[0].number(low.x, high.x), items[1].number(low.y, high.y)};
}

Vec2 read_pair(const JsonValue& value, Vec2 low, Vec2 high) {
  return read_pair(value.items(2, 2), low, high);
}

Vec2 read_point(const JsonValue& value, Vec2 world_size_m) {
  return read_pair(value, world_size_m * -0.5f, world_size_m * 0.5f);
}

Vec3 read_colour(const JsonValue& value) {
  const std::string text = value.text(max_name_bytes);
  const std::optional<uint32_t> hex = read_hex_colour(text);
  if (!hex) value.refuse(std::format(R"(expected a colour such as "#e03c28", found "{}")", text));
  return colour_from_hex(*hex);
}

std::vector<Relief> read_reliefs(const JsonValue& land, std::string_view key, float shortest_m) {
  std::vector<Relief> reliefs;
  for (const JsonValue& item : optional_items(land, key, 6)) {
    item.allow_keys({"wavelength_m", "height_m"});
    const float wavelength_m = item["wavelength_m"].number(shortest_m, max_size_m);
    reliefs.push_back({wavelength_m, item["height_m"].number(0, wavelength_m / 5)});
  }
  return reliefs;
}

LandSpec read_land(const JsonValue& value) {
  value.allow_keys({"hills", "bumps", "mountains"});
  return {read_reliefs(value, "hills", 40), read_reliefs(value, "bumps", 8),
          read_reliefs(value, "mountains", 200)};
}

RoadStyle read_road_style(const JsonValue& value) {
  value.allow_keys(
      {"asphalt_width_m", "bed_width_m", "junction_radius_m", "post_spacing_m", "max_bank"});
  RoadStyle style;
  value.read("asphalt_width_m", style.asphalt_width_m, 6, 12);
  value.read("bed_width_m", style.bed_width_m, style.asphalt_width_m, 16);
  value.read("junction_radius_m", style.junction_radius_m, 0, 16);
  value.read("post_spacing_m", style.post_spacing_m, 5, 200);
  value.read("max_bank", style.max_bank, 0, 0.15f);
  return style;
}

RoadProfile read_profile(const JsonValue& value) {
  const auto kind = value.find("class");
  RoadProfile profile = default_profiles[kind ? kind->choice(road_class_names) : 0];
  if (const auto lanes = value.find("lanes")) {
    const std::vector<JsonValue> counts = lanes->items(2, 2);
    profile.lanes_forward = static_cast<uint8_t>(counts[0].whole_number(1, 4));
    profile.lanes_back = static_cast<uint8_t>(counts[1].whole_number(0, 4));
    if (profile.is_one_way()) profile.median_m = 0;
  }
  value.read("lane_m", profile.lane_m, 2.5f, 5);
  value.read("pavement_m", profile.pavement_m, 0, 8);
  if (const auto limit = value.find("speed_kmh")) {
    profile.speed_limit_m_s = limit->number(10, 200) / kmh_per_m_s;
  }
  if (!profile.is_urban() &&
      (value.find("lanes") || value.find("lane_m") || value.find("pavement_m"))) {
    value.refuse("a country road takes its widths from road_style; give this one another class");
  }
  return profile;
}

RoadSpec read_road(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys(
      {"name", "class", "lanes", "lane_m", "pavement_m", "speed_kmh", "closed", "points"});
  RoadSpec road{.profile = read_profile(value)};
  if (const auto name = value.find("name")) road.name = lower_case(name->text(max_name_bytes));
  if (const auto closed = value.find("closed")) road.closed = closed->boolean();
  for (const JsonValue& item : value["points"].items(2, 2000)) {
    const std::vector<JsonValue> numbers = item.items(2, road.profile.is_urban() ? 3 : 2);
    const Vec2 point = read_pair(numbers, world_size_m * -0.5f, world_size_m * 0.5f);
    road.rises_m.push_back(numbers.size() == 3 ? numbers[2].number(-max_rise_m, max_rise_m) : 0);
    if (!road.points.empty() && distance(point, road.points.back()) < min_point_gap_m) {
      item.refuse(std::format("less than {} m from the point before it", min_point_gap_m));
    }
    road.points.push_back(point);
  }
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
  return road;
}

std::vector<RoadSpec> read_roads(const JsonValue& value, Vec2 world_size_m) {
  std::vector<RoadSpec> roads;
  float total_m = 0;
  for (const JsonValue& item : value.items(1, 5000)) {
    RoadSpec road = read_road(item, world_size_m);
    if (!road.name.empty() && std::ranges::find(roads, road.name, &RoadSpec::name) != roads.end()) {
      item.refuse(std::format("another road is already named \"{}\"", road.name));
    }
    for (size_t i = road.closed ? 0 : 1; i < road.points.size(); ++i) {
      total_m += distance(road.points[i], i == 0 ? road.points.back() : road.points[i - 1]);
    }
    roads.push_back(std::move(road));
  }
  if (total_m > max_road_m) {
    value.refuse(std::format("longer in all than the limit of {} km", max_road_m / 1000));
  }
  return roads;
}

RoadPlace read_place(const JsonValue& value, const std::vector<RoadSpec>& roads) {
  std::vector<std::string_view> names;
  names.reserve(roads.size());
  for (const RoadSpec& road : roads) {
    if (!road.name.empty()) names.emplace_back(road.name);
  }
  const auto road = std::ranges::find(roads, names[value["road"].choice(names)], &RoadSpec::name);
  return {static_cast<uint32_t>(road - roads.begin()), value["at_m"].number(0, max_road_m)};
}

SiteSpec read_site(const JsonValue& value, const std::vector<RoadSpec>& roads) {
  constexpr std::array<std::string_view, 2> kinds{"station", "town"};
  SiteSpec site{.kind = static_cast<SiteKind>(value["kind"].choice(kinds))};
  if (site.kind == SiteKind::Station) {
    value.allow_keys({"kind", "name", "road", "at_m", "side", "colour"});
  } else {
    value.allow_keys({"kind", "name", "road", "at_m", "length_m"});
  }
  site.name = value["name"].text(max_name_bytes);
  site.place = read_place(value, roads);
  if (const auto side = value.find("side")) site.on_left = side->choice(sides) == 0;
  if (const auto colour = value.find("colour")) site.colour = read_colour(*colour);
  value.read("length_m", site.length_m, 40, 300);
  return site;
}

Rings read_rings(const JsonValue& parent, std::string_view key, Vec2 world_size_m) {
  constexpr size_t max_points = 20'000;
  Rings rings;
  size_t points = 0;
  float length_m = 0;
  for (const JsonValue& item : optional_items(parent, key, 1000)) {
    std::vector<Vec2>& ring = rings.emplace_back();
    for (const JsonValue& point : item.items(3, max_points)) {
      ring.push_back(read_point(point, world_size_m));
    }
    for (size_t i = 0; i < ring.size(); ++i) {
      length_m += distance(ring[i], ring[(i + 1) % ring.size()]);
    }
    if (length_m > max_road_m) {
      item.refuse(std::format("past the limit of {} km of outline", max_road_m / 1000));
    }
    points += ring.size();
    if (points > max_points) item.refuse(std::format("past the limit of {} points", max_points));
  }
  return rings;
}

CitySpec read_city(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"water", "parks", "districts", "landmarks", "pieces"});
  CitySpec city{read_rings(value, "water", world_size_m), read_rings(value, "parks", world_size_m)};
  for (const JsonValue& item : optional_items(value, "districts", 32)) {
    item.allow_keys({"name", "style", "outline"});
    city.districts.push_back(
        {item["name"].text(max_name_bytes),
         static_cast<DistrictStyle>(item["style"].choice(district_style_names)),
         read_rings(item, "outline", world_size_m)});
  }
  for (const JsonValue& item : optional_items(value, "landmarks", 32)) {
    item.allow_keys({"kind", "near"});
    city.landmarks.push_back({static_cast<Landmark>(item["kind"].choice(landmark_names) + 1),
                              read_point(item["near"], world_size_m)});
  }
  for (const JsonValue& item : optional_items(value, "pieces", 32)) {
    item.allow_keys({"replaces", "file"});
    city.pieces.push_back(
        {lower_case(item["replaces"].text(max_name_bytes)), item["file"].text(255)});
  }
  return city;
}

// A city is drawn flat, and plants its own parks.
void fit_to_city(const JsonValue& root, WorldFile& file) {
  for (const std::string_view key : {"land", "woods"}) {
    if (const auto value = root.find(key)) value->refuse("a world with districts cannot have this");
  }
  const auto country = std::ranges::find_if(
      file.roads, [](const RoadSpec& road) { return !road.profile.is_urban(); });
  if (country != file.roads.end()) {
    throw InputError(
        "roads[{}]: a world with districts cannot have a country road; give it a class",
        country - file.roads.begin());
  }
  file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0, .plants_per_hectare = 0};
}

TrafficSpec read_traffic(const JsonValue& value) {
  value.allow_keys({"side", "cars", "people_per_km"});
  TrafficSpec traffic;
  if (const auto side = value.find("side")) traffic.drives_on_left = side->choice(sides) == 0;
  if (const auto cars = value.find("cars")) traffic.cars = cars->whole_number(0, max_traffic_cars);
  value.read("people_per_km", traffic.people_per_km, 0, 300);
  return traffic;
}

WoodsSpec read_woods(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"tries_per_hectare", "road_clearance_m", "spacing_m", "bands", "keep_beyond",
                    "boulders_per_hectare", "plants_per_hectare", "planted"});
  WoodsSpec woods;
  value.read("tries_per_hectare", woods.tries_per_hectare, 0, 600);
  value.read("road_clearance_m", woods.road_clearance_m, 0, 100);
  value.read("spacing_m", woods.spacing_m, 2, 12);
  value.read("keep_beyond", woods.keep_beyond, 0, 1);
  value.read("boulders_per_hectare", woods.boulders_per_hectare, 0, 100);
  value.read("plants_per_hectare", woods.plants_per_hectare, 0, 2000);
  if (const auto bands = value.find("bands")) {
    woods.bands.clear();
    for (const JsonValue& item : bands->items(0, 8)) {
      item.allow_keys({"within_m", "keep"});
      woods.bands.push_back({item["within_m"].number(0, 200), item["keep"].number(0, 1)});
    }
    std::ranges::stable_sort(woods.bands, {}, &WoodsBand::within_m);
  }
  for (const JsonValue& item : optional_items(value, "planted", 1000)) {
    woods.planted.push_back(read_point(item, world_size_m));
  }
  return woods;
}

FogSpec read_fog(const JsonValue& value, FogSpec fog, float furthest_m) {
  value.allow_keys({"gloom", "near_m", "far_m", "day_far_m", "night_colour", "day_colour"});
  value.read("gloom", fog.gloom, 0, 1);
  if (const auto near_m = value.find("near_m")) fog.near_m = read_pair(*near_m, Vec2{0}, Vec2{200});
  if (const auto far_m = value.find("far_m")) {
    fog.far_m = read_pair(*far_m, Vec2{30}, Vec2{furthest_m});
  }
  if (const auto far_m = value.find("day_far_m")) {
    fog.day_far_m = read_pair(*far_m, Vec2{30}, Vec2{max_sight_m});
  }
  if (const auto colour = value.find("night_colour")) fog.night_colour = read_colour(*colour);
  if (const auto colour = value.find("day_colour")) fog.day_colour = read_colour(*colour);
  if (fog.near_m.x >= fog.far_m.x || fog.near_m.y >= fog.far_m.y) {
    value.refuse("near_m must be less than far_m");
  }
  return fog;
}

int32_t read_date(const JsonValue& value) {
  namespace chrono = std::chrono;
  const std::string text = value.text(max_name_bytes);
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  const bool readable = text.size() == 10 && text[4] == '-' && text[7] == '-' &&
                        read_within(text.substr(0, 4), year, 1900, 2200) &&
                        read_within(text.substr(5, 2), month, 1U, 12U) &&
                        read_within(text.substr(8), day, 1U, 31U);
  const chrono::year_month_day date{chrono::year{year}, chrono::month{month}, chrono::day{day}};
  if (!readable || !date.ok()) {
    value.refuse(std::format(R"(expected a date as YYYY-MM-DD, found "{}")", text));
  }
  return static_cast<int32_t>(
      (chrono::sys_days{date} - chrono::sys_days{chrono::year{2000} / 1 / 1}).count());
}

SkySpec read_sky(const JsonValue& value) {
  value.allow_keys(
      {"time", "date", "rain", "latitude_deg", "north_deg", "moonlight", "saturation", "warmth"});
  SkySpec sky;
  if (const auto time = value.find("time")) {
    const std::string text = time->text(max_name_bytes);
    const std::optional<float> hour = read_time(text);
    if (!hour) time->refuse(std::format(R"(expected {}, found "{}")", time_form, text));
    sky.hour = *hour;
  }
  if (const auto date = value.find("date")) sky.day = read_date(*date);
  value.read("rain", sky.rain, 0, 1);
  value.read("latitude_deg", sky.latitude_deg, -90, 90);
  value.read("north_deg", sky.north_deg, -360, 360);
  value.read("moonlight", sky.moonlight, 0.1f, 2);
  value.read("saturation", sky.saturation, 0, 2);
  value.read("warmth", sky.warmth, -1, 1);
  return sky;
}

}  // namespace

WorldFile parse_world_file(std::string_view json) {
  const JsonValue root = JsonValue::parse(json);
  const uint32_t version = root["version"].whole_number(1, UINT32_MAX);
  if (version > world_format_version) {
    throw InputError("written in world format {}, but this Lowbeam reads up to {}", version,
                     world_format_version);
  }
  root.allow_keys({"version", "name", "seed", "size_m", "land", "road_style", "roads", "spawn",
                   "sites", "city", "traffic", "woods", "fog", "sky"});
  WorldFile file;
  if (const auto name = root.find("name")) file.name = name->text(max_name_bytes);
  if (const auto seed = root.find("seed")) file.seed = seed->whole_number(0, UINT32_MAX);
  if (const auto size = root.find("size_m")) {
    file.size_m = read_pair(*size, Vec2{50}, Vec2{max_size_m});
  }
  if (const auto land = root.find("land")) file.land = read_land(*land);
  if (const auto style = root.find("road_style")) file.road_style = read_road_style(*style);
  file.roads = read_roads(root["roads"], file.size_m);
  if (const auto spawn = root.find("spawn")) {
    spawn->allow_keys({"road", "at_m"});
    file.spawn = read_place(*spawn, file.roads);
  }
  for (const JsonValue& item : optional_items(root, "sites", 16)) {
    file.sites.push_back(read_site(item, file.roads));
  }
  if (const auto city = root.find("city")) file.city = read_city(*city, file.size_m);
  if (!file.city.districts.empty()) fit_to_city(root, file);
  if (const auto traffic = root.find("traffic")) file.traffic = read_traffic(*traffic);
  if (const auto woods = root.find("woods")) file.woods = read_woods(*woods, file.size_m);
  const bool is_city = !file.city.districts.empty();
  if (is_city) file.fog = city_fog();
  if (const auto fog = root.find("fog")) {
    file.fog = read_fog(*fog, file.fog, is_city ? max_sight_m : 205);
  }
  if (const auto sky = root.find("sky")) file.sky = read_sky(*sky);
  return file;
}

}  // namespace lowbeam
