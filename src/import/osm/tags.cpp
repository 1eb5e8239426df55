#include "import/osm/tags.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"

namespace lowbeam::osm {
namespace {

constexpr int max_lanes = 6;  // each way

struct Highway {
  std::string_view name;
  RoadClass kind;
  float lane_m;
  float pavement_m;
  float speed_kmh;
  int one_way_lanes = 1;
};

constexpr std::array<Highway, 15> highways{{
    {"motorway", RoadClass::Expressway, 3.5f, 0, 110, 2},
    {"motorway_link", RoadClass::Ramp, 3.6f, 0, 60},
    {"trunk", RoadClass::Avenue, 3.3f, 1.8f, 70, 2},
    {"trunk_link", RoadClass::Avenue, 3.3f, 1.2f, 50},
    {"primary", RoadClass::Avenue, 3.2f, 2.2f, 50},
    {"primary_link", RoadClass::Avenue, 3.2f, 1.5f, 50},
    {"secondary", RoadClass::Avenue, 3.2f, 2.2f, 50},
    {"secondary_link", RoadClass::Avenue, 3.2f, 1.5f, 50},
    {"tertiary", RoadClass::Street, 3.1f, 2, 50},
    {"tertiary_link", RoadClass::Street, 3.1f, 1.5f, 40},
    {"unclassified", RoadClass::Street, 3, 1.6f, 45},
    {"residential", RoadClass::Street, 2.9f, 1.6f, 40},
    {"road", RoadClass::Street, 2.9f, 1.6f, 40},
    {"living_street", RoadClass::Street, 2.3f, 0, 20},
    {"service", RoadClass::Street, 2.2f, 0, 25},
}};

bool is_any(std::string_view value, std::initializer_list<std::string_view> values) {
  return std::ranges::find(values, value) != values.end();
}

// Takes the number that `text` starts with.
std::optional<float> take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  std::string digits(text.substr(0, text.find_first_not_of("-0123456789.,")));
  std::ranges::replace(digits, ',', '.');
  float number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(end - digits.data());
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return number;
}

int whole_number(std::string_view text, int low, int high, int otherwise) {
  const std::optional<float> number = take_number(text);
  if (!number) return otherwise;
  return static_cast<int>(
      std::clamp(std::round(*number), static_cast<float>(low), static_cast<float>(high)));
}

std::optional<float> read_speed_kmh(std::string_view text) {
  const std::optional<float> number = take_number(text);
  if (!number || *number <= 0) return std::nullopt;
  return std::clamp(std::round(*number * (text.starts_with("mph") ? 1.609f : 1)), 10.0f, 200.0f);
}

// A passage through a building is on the ground, and the building makes way.
Passage passage_of(const Tags& tags) {
  const auto layer = [&](int otherwise) {
    return static_cast<int8_t>(whole_number(tags["layer"], -5, 5, otherwise));
  };
  if (tags.has("bridge")) return {Structure::Bridge, layer(1)};
  if (tags["tunnel"] == "building_passage") return {};
  if (tags.has("tunnel")) return {Structure::Tunnel, layer(-1)};
  return {Structure::Open, layer(0)};
}

void count_lanes(const Tags& tags, int one_way_lanes, RoadProfile& profile) {
  if (one_way_lanes > 0) {
    profile.lanes_forward = whole_number(tags["lanes"], 1, max_lanes, one_way_lanes);
    profile.lanes_back = 0;
    return;
  }
  const int total = whole_number(tags["lanes"], 2, 2 * max_lanes, 2);
  const int back = whole_number(tags["lanes:backward"], 1, max_lanes, 0);
  const int forward =
      whole_number(tags["lanes:forward"], 1, max_lanes, back > 0 ? total - back : (total + 1) / 2);
  profile.lanes_forward = std::clamp(forward, 1, max_lanes);
  profile.lanes_back = std::clamp(back > 0 ? back : total - forward, 1, max_lanes);
}

// A single lane has room beside it, as one of two has in the other.
void fit_margins(RoadProfile& profile) {
  const bool is_fast = profile.kind == RoadClass::Expressway || profile.kind == RoadClass::Ramp;
  const bool is_single = profile.lanes_forward + profile.lanes_back == 1;
  profile.margin_m = profile.is_narrow() ? 0.1f : 0.4f;
  if (is_fast || is_single) profile.margin_m = 0.9f;
  profile.median_m = profile.kind == RoadClass::Expressway && !profile.is_one_way() ? 1.6f : 0;
}

BuildingKind building_kind_of(const Tags& tags) {
  const std::string_view kind = tags["building"];
  if (is_any(kind, {"roof", "carport"})) return BuildingKind::Canopy;
  if (tags["man_made"] == "lighthouse") return BuildingKind::Lighthouse;
  if (is_any(kind, {"church", "chapel", "cathedral"}) ||
      (tags["amenity"] == "place_of_worship" && tags["religion"] == "christian")) {
    return BuildingKind::Church;
  }
  if (is_any(kind, {"house", "detached", "semidetached_house", "bungalow", "terrace", "villa"})) {
    return BuildingKind::House;
  }
  if (is_any(kind, {"retail", "supermarket", "kiosk"}) || tags.has("shop")) {
    return BuildingKind::Shop;
  }
  if (is_any(kind, {"apartments", "dormitory", "hotel"})) return BuildingKind::Flats;
  if (is_any(kind, {"office", "commercial"})) return BuildingKind::Offices;
  if (is_any(kind, {"school", "university", "college", "hospital", "public", "civic",
                    "train_station", "sports_hall", "stadium", "government"})) {
    return BuildingKind::Hall;
  }
  if (is_any(kind, {"industrial", "warehouse", "factory", "hangar"})) return BuildingKind::Works;
  if (is_any(kind, {"barn", "farm_auxiliary", "stable", "cowshed"})) return BuildingKind::Barn;
  if (is_any(kind, {"garage", "garages", "shed", "hut", "service"})) return BuildingKind::Shed;
  return BuildingKind::Any;
}

RoofShape roof_of(std::string_view shape) {
  if (shape == "flat") return RoofShape::Flat;
  if (is_any(shape, {"gabled", "gambrel", "saltbox"})) return RoofShape::Gabled;
  if (is_any(shape, {"hipped", "half-hipped", "pyramidal", "mansard"})) return RoofShape::Hipped;
  return RoofShape::Any;
}

}  // namespace

std::optional<float> read_metres(std::string_view text) {
  constexpr float foot_m = 0.3048f;
  const std::optional<float> number = take_number(text);
  if (!number || *number <= 0) return std::nullopt;
  if (text.starts_with("ft") || text.starts_with("feet")) return *number * foot_m;
  if (!text.starts_with('\'')) return number;
  text.remove_prefix(1);
  return (*number + std::abs(take_number(text).value_or(0)) / 12) * foot_m;
}

std::optional<RoadKind> road_kind_of(const Tags& tags) {
  const auto highway = std::ranges::find(highways, tags["highway"], &Highway::name);
  if (highway == highways.end() || tags["area"] == "yes") return std::nullopt;
  const std::string_view flow = tags["oneway"];
  RoadKind road{.profile = {.kind = highway->kind, .lane_m = highway->lane_m},
                .passage = passage_of(tags),
                .is_reversed = is_any(flow, {"-1", "reverse"}),
                .is_roundabout = is_any(tags["junction"], {"roundabout", "circular"})};
  const bool is_implied = road.is_roundabout || highway->kind == RoadClass::Expressway ||
                          highway->kind == RoadClass::Ramp;
  const bool is_one_way = road.is_reversed || is_any(flow, {"yes", "true", "1"}) ||
                          (is_implied && !is_any(flow, {"no", "false", "0"}));
  RoadProfile& profile = road.profile;
  count_lanes(tags, is_one_way ? highway->one_way_lanes : 0, profile);
  const float speed_kmh = read_speed_kmh(tags["maxspeed"]).value_or(highway->speed_kmh);
  profile.speed_limit_m_s = speed_kmh / kmh_per_m_s;
  const bool is_link = highway->name.ends_with("_link");
  if (is_one_way && highway->name.starts_with("trunk") &&
      (speed_kmh >= 90 || tags["motorroad"] == "yes")) {
    profile.kind = is_link ? RoadClass::Ramp : RoadClass::Expressway;
  } else {
    if (!is_one_way && profile.kind == RoadClass::Ramp) profile.kind = RoadClass::Avenue;
    if (!is_any(tags["sidewalk"], {"no", "none"})) profile.pavement_m = highway->pavement_m;
  }
  fit_margins(profile);
  return road;
}

RoadProfile made_two_way(RoadProfile profile) {
  profile.lanes_back = std::max(1, profile.lanes_forward / 2);
  profile.lanes_forward = std::max(1, profile.lanes_forward - profile.lanes_back);
  if (profile.kind != RoadClass::Street) profile.kind = RoadClass::Avenue;
  fit_margins(profile);
  return profile;
}

float tightest_radius_m(const RoadProfile& profile) {
  constexpr float inner_lane_m = 6;
  return profile.is_narrow() ? inner_lane_m : inner_lane_m + profile.lane_offset_m(0);
}

BuildingSpec building_of(const Tags& tags) {
  const float height_m = read_metres(tags["height"]).value_or(0);
  return {.height_m = height_m >= 2 && height_m <= max_building_height_m ? height_m : 0,
          .storeys = static_cast<uint8_t>(whole_number(tags["building:levels"], 0, 170, 0)),
          .kind = building_kind_of(tags),
          .roof = roof_of(tags["roof:shape"]),
          .colour = read_hex_colour(tags["building:colour"])};
}

Cover cover_of(const Tags& tags) {
  if (tags.has("building")) return Cover::Building;
  if (tags["natural"] == "water" || is_any(tags["waterway"], {"riverbank", "dock"}) ||
      tags["landuse"] == "reservoir") {
    return Cover::Water;
  }
  if (tags["natural"] == "wood" || tags["landuse"] == "forest") return Cover::Woods;
  if (is_any(tags["leisure"], {"park", "garden"}) || tags["natural"] == "scrub" ||
      is_any(tags["landuse"], {"cemetery", "orchard"})) {
    return Cover::Park;
  }
  return Cover::None;
}

}  // namespace lowbeam::osm
