#include "world/world_file.hpp"

#include <array>
#include <chrono>

#include "core/error.hpp"
#include "core/json_reader.hpp"
#include "core/text.hpp"
#include "world/city/built_spec.hpp"
#include "world/file_parts.hpp"
#include "world/mission_file.hpp"

namespace lowbeam {
namespace {

Vec3 read_colour(const JsonValue& value) {
  const std::string text = value.text(max_name_bytes);
  const std::optional<uint32_t> hex = read_hex_colour(text);
  if (!hex) value.refuse(std::format(R"(expected a colour such as "#e03c28", found "{}")", text));
  return colour_from_hex(*hex);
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

SiteSpec read_site(const JsonValue& value, const std::vector<RoadSpec>& roads) {
  SiteSpec site{.kind = static_cast<SiteKind>(value["kind"].choice(site_kind_names))};
  if (site.kind == SiteKind::Station) {
    value.allow_keys({"kind", "name", "road", "at_m", "side", "colour"});
  } else {
    value.allow_keys({"kind", "name", "road", "at_m", "length_m"});
  }
  site.name = value["name"].text(max_name_bytes);
  site.place = read_place(value, roads);
  if (const auto side = value.find("side")) site.on_left = side->choice(side_names) == 0;
  if (const auto colour = value.find("colour")) site.colour = read_colour(*colour);
  value.read("length_m", site.length_m, 40, 300);
  return site;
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

TrafficSpec read_traffic(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"side", "cars", "people_per_km", "signals"});
  TrafficSpec traffic;
  if (const auto side = value.find("side")) traffic.drives_on_left = side->choice(side_names) == 0;
  if (const auto cars = value.find("cars")) traffic.cars = cars->whole_number(0, max_traffic_cars);
  value.read("people_per_km", traffic.people_per_km, 0, 300);
  if (const auto signals = value.find("signals")) {
    traffic.signals = read_points(*signals, 0, max_roads, world_size_m);
  }
  return traffic;
}

WoodsSpec read_woods(const JsonValue& value, Vec2 world_size_m) {
  value.allow_keys({"tries_per_hectare", "road_clearance_m", "spacing_m", "bands", "keep_beyond",
                    "boulders_per_hectare", "plants_per_hectare", "planted", "patches",
                    "keep_elsewhere"});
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
  for (const JsonValue& item : optional_items(value, "planted", max_planted_trees)) {
    woods.planted.push_back(read_point(item, world_size_m));
  }
  for (const JsonValue& item : optional_items(value, "patches", max_patches)) {
    item.allow_keys({"outline", "keep"});
    WoodsPatch& patch = woods.patches.emplace_back();
    patch.outline = read_rings(item, "outline", world_size_m);
    item.read("keep", patch.keep, 0, 1);
  }
  limit_outlines(value, woods.patches);
  value.read("keep_elsewhere", woods.keep_elsewhere, 0, 1);
  return woods;
}

FogSpec read_fog(const JsonValue& value, FogSpec fog) {
  value.allow_keys({"gloom", "near_m", "far_m", "day_far_m", "night_colour", "day_colour"});
  value.read("gloom", fog.gloom, 0, 1);
  if (const auto near_m = value.find("near_m")) fog.near_m = read_pair(*near_m, Vec2{0}, Vec2{200});
  if (const auto far_m = value.find("far_m")) {
    fog.far_m = read_pair(*far_m, Vec2{30}, Vec2{max_sight_m});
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
  const JsonValue root = JsonValue::parse(json, max_world_bytes);
  const uint32_t version = root["version"].whole_number(1, UINT32_MAX);
  if (version > world_format_version) {
    throw InputError("written in world format {}, but this Lowbeam reads up to {}", version,
                     world_format_version);
  }
  root.allow_keys({"version", "name",  "credit",   "seed",         "size_m",
                   "land",    "water", "built",    "road_style",   "roads",
                   "spawn",   "sites", "city",     "traffic",      "woods",
                   "fog",     "sky",   "missions", "collectibles", "shortcuts"});
  WorldFile file;
  if (const auto name = root.find("name")) file.name = name->text(max_name_bytes);
  if (const auto credit = root.find("credit")) file.credit = credit->text(max_credit_bytes);
  if (const auto seed = root.find("seed")) file.seed = seed->whole_number(0, UINT32_MAX);
  if (const auto size = root.find("size_m")) {
    file.size_m = read_pair(*size, Vec2{50}, Vec2{max_size_m});
  }
  if (const auto land = root.find("land")) file.land = read_land(*land, file.size_m);
  if (const auto water = root.find("water")) file.water = read_water(*water, file.size_m);
  if (const auto style = root.find("road_style")) file.road_style = read_road_style(*style);
  file.roads = read_roads(root["roads"], file.size_m);
  if (const auto spawn = root.find("spawn")) {
    spawn->allow_keys({"road", "at_m"});
    file.spawn = read_place(*spawn, file.roads);
  }
  for (const JsonValue& item : optional_items(root, "sites", max_sites)) {
    file.sites.push_back(read_site(item, file.roads));
  }
  if (const auto city = root.find("city")) file.city = read_city(*city, file.size_m);
  if (const auto built = root.find("built")) file.built.edit() = read_built(*built, file.size_m);
  if (!file.city.districts.empty()) {
    file.woods = no_woods();
    file.fog = city_fog();
  }
  if (const auto traffic = root.find("traffic")) file.traffic = read_traffic(*traffic, file.size_m);
  if (const auto woods = root.find("woods")) file.woods = read_woods(*woods, file.size_m);
  if (const auto fog = root.find("fog")) file.fog = read_fog(*fog, file.fog);
  if (const auto sky = root.find("sky")) file.sky = read_sky(*sky);
  file.pastimes.edit() = read_pastimes(root, file.size_m);
  return file;
}

}  // namespace lowbeam
