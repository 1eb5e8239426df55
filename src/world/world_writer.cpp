#include <chrono>
#include <format>

#include "world/city/built_spec.hpp"
#include "world/file_parts.hpp"
#include "world/mission_file.hpp"

namespace lowbeam {
namespace {

constexpr JsonWriter::Layout lines = JsonWriter::Layout::Lines;

std::string colour_text(Vec3 colour) {
  const auto channel = [](float light) {
    return static_cast<int>(std::round(exact::pow(saturate(light), 1 / 2.2f) * 255));
  };
  return std::format("#{:02x}{:02x}{:02x}", channel(colour.r), channel(colour.g),
                     channel(colour.b));
}

void write_road_style(JsonWriter& json, const RoadStyle& style) {
  json.put("asphalt_width_m", style.asphalt_width_m);
  json.put("bed_width_m", style.bed_width_m);
  json.put("junction_radius_m", style.junction_radius_m);
  json.put("post_spacing_m", style.post_spacing_m);
  json.put("max_bank", style.max_bank);
}

void write_site(JsonWriter& json, const SiteSpec& site, const std::vector<RoadSpec>& roads) {
  json.put("kind", site_kind_names[static_cast<size_t>(site.kind)]);
  json.put("name", site.name);
  write_place(json, site.place, roads);
  if (site.kind == SiteKind::Town) {
    json.put("length_m", site.length_m);
    return;
  }
  json.put("side", side_names[site.on_left ? 0 : 1]);
  if (site.colour != SiteSpec{}.colour) json.put("colour", colour_text(site.colour));
}

void write_city(JsonWriter& json, const CitySpec& city) {
  json.put_unless("water", city.water, {});
  json.put_unless("parks", city.parks, {});
  json.put_objects("districts", city.districts, [&](const DistrictSpec& district) {
    json.put("name", district.name);
    json.put("style", district_style_names[static_cast<size_t>(district.style)]);
    json.put("outline", district.outline);
  });
  json.put_objects("landmarks", city.landmarks, [&](const LandmarkSpec& landmark) {
    json.put("kind", landmark_names[static_cast<size_t>(landmark.kind) - 1]);
    json.put("near", landmark.near);
  });
  json.put_objects("pieces", city.pieces, [&](const KitModel& piece) {
    json.put("replaces", piece.replaces);
    json.put("file", piece.file);
  });
}

void write_traffic(JsonWriter& json, const TrafficSpec& traffic) {
  json.put("side", side_names[traffic.drives_on_left ? 0 : 1]);
  json.put("cars", traffic.cars);
  json.put("people_per_km", traffic.people_per_km);
  if (traffic.signals) json.put("signals", *traffic.signals);
}

void write_woods(JsonWriter& json, const WoodsSpec& woods) {
  const WoodsSpec usual;
  json.put_unless("tries_per_hectare", woods.tries_per_hectare, usual.tries_per_hectare);
  json.put_unless("road_clearance_m", woods.road_clearance_m, usual.road_clearance_m);
  json.put_unless("spacing_m", woods.spacing_m, usual.spacing_m);
  if (woods.bands != usual.bands) {
    json.key("bands").list(woods.bands, [&](const WoodsBand& band) {
      json.object([&] {
        json.put("within_m", band.within_m);
        json.put("keep", band.keep);
      });
    });
  }
  json.put_unless("keep_beyond", woods.keep_beyond, usual.keep_beyond);
  json.put_unless("boulders_per_hectare", woods.boulders_per_hectare, usual.boulders_per_hectare);
  json.put_unless("plants_per_hectare", woods.plants_per_hectare, usual.plants_per_hectare);
  json.put_unless("planted", woods.planted, {});
  json.put_unless("keep_elsewhere", woods.keep_elsewhere, usual.keep_elsewhere);
  json.put_objects("patches", woods.patches, [&](const WoodsPatch& patch) {
    json.put("keep", patch.keep);
    json.put("outline", patch.outline);
  });
}

void write_fog(JsonWriter& json, const FogSpec& fog) {
  json.put("gloom", fog.gloom);
  json.put("near_m", fog.near_m);
  json.put("far_m", fog.far_m);
  json.put("day_far_m", fog.day_far_m);
  json.put("night_colour", colour_text(fog.night_colour));
  json.put("day_colour", colour_text(fog.day_colour));
}

void write_sky(JsonWriter& json, const SkySpec& sky) {
  namespace chrono = std::chrono;
  const int minutes = static_cast<int>(std::round(sky.hour * 60)) % (24 * 60);
  json.put("time", std::format("{:02}:{:02}", minutes / 60, minutes % 60));
  const chrono::year_month_day date{chrono::sys_days{chrono::year{2000} / 1 / 1} +
                                    chrono::days{sky.day}};
  json.put("date",
           std::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day())));
  const SkySpec usual;
  json.put_unless("rain", sky.rain, usual.rain);
  json.put_unless("latitude_deg", sky.latitude_deg, usual.latitude_deg);
  json.put_unless("north_deg", sky.north_deg, usual.north_deg);
  json.put_unless("moonlight", sky.moonlight, usual.moonlight);
  json.put_unless("saturation", sky.saturation, usual.saturation);
  json.put_unless("warmth", sky.warmth, usual.warmth);
}

// What is short comes first, where a reader will find it.
void write_world(JsonWriter& json, const WorldFile& file) {
  const bool is_city = !file.city.districts.empty();
  json.put("version", world_format_version);
  json.put_unless("name", file.name, "");
  json.put_unless("credit", file.credit, "");
  json.put("seed", file.seed);
  json.put("size_m", file.size_m);
  json.key("spawn").object([&] { write_place(json, file.spawn, file.roads); });
  json.key("sky").object([&] { write_sky(json, file.sky); });
  if (file.fog != (is_city ? city_fog() : FogSpec{})) {
    json.key("fog").object([&] { write_fog(json, file.fog); });
  }
  if (file.traffic != TrafficSpec{}) {
    json.key("traffic").object([&] { write_traffic(json, file.traffic); });
  }
  if (file.road_style != RoadStyle{}) {
    json.key("road_style").object([&] { write_road_style(json, file.road_style); });
  }
  json.put_objects("sites", file.sites,
                   [&](const SiteSpec& site) { write_site(json, site, file.roads); });
  write_pastimes(json, *file.pastimes);
  write_roads(json, file.roads);
  if (file.city != CitySpec{}) json.key("city").object([&] { write_city(json, file.city); }, lines);
  if (file.woods != (is_city ? no_woods() : WoodsSpec{})) {
    json.key("woods").object([&] { write_woods(json, file.woods); }, lines);
  }
  write_water(json, file.water);
  if (*file.built != BuiltSpec{}) json.key("built").literal(write_built(*file.built));
  write_land(json, file.land);
}

}  // namespace

std::string write_world_file(const WorldFile& file) {
  JsonWriter json;
  json.object([&] { write_world(json, file); }, lines);
  return std::move(json).finish();
}

}  // namespace lowbeam
