#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/embedded.hpp"
#include "core/math.hpp"
#include "core/surface.hpp"
#include "world/city/city_spec.hpp"
#include "world/road_profile.hpp"

// What a world file says, with its defaults. docs/worlds.md is the reference.
namespace lowbeam {

inline constexpr uint32_t world_format_version = 1;

// One scale of the land's relief.
struct Relief {
  float wavelength_m = 0;
  float height_m = 0;
};

struct LandSpec {
  std::vector<Relief> hills;       // roads follow these
  std::vector<Relief> bumps;       // roads cut and fill these
  std::vector<Relief> mountains;   // these rise beyond the map
  Surface cover = Surface::Grass;  // to tyres; only the proving ground has another
};

struct RoadStyle {
  float asphalt_width_m = 8.6f;
  float bed_width_m = 12.6f;
  float junction_radius_m = 9.2f;
  float post_spacing_m = 16;
  float max_bank = 0.07f;  // rise over run, across the road

  float shoulder_m() const { return (bed_width_m - asphalt_width_m) / 2; }
};

struct RoadSpec {
  std::string name;
  bool closed = false;
  std::vector<Vec2> points;
  std::vector<float> rises_m;  // of each point above the ground; empty if all are on it
  RoadProfile profile;
};

struct RoadPlace {
  uint32_t road = 0;
  float at_m = 0;  // from the road's first point
};

enum class SiteKind : uint8_t { Station, Town };

struct SiteSpec {
  SiteKind kind = SiteKind::Station;
  std::string name;
  RoadPlace place;
  bool on_left = false;  // a station's side of the road
  float length_m = 130;  // a town's street
  Vec3 colour{0.8f, 0.05f, 0.02f};
};

// The share of trees kept out to a distance from the nearest road.
struct WoodsBand {
  float within_m = 0;
  float keep = 1;
};

struct WoodsSpec {
  float tries_per_hectare = 200;
  float road_clearance_m = 8.8f;
  float spacing_m = 4.4f;
  std::vector<WoodsBand> bands{{32, 1.0f}, {90, 0.62f}};
  float keep_beyond = 0.38f;
  float boulders_per_hectare = 14;
  float plants_per_hectare = 900;
  std::vector<Vec2> planted;  // single trees, which no rule moves
};

// Each pair is at gloom 0 and at gloom 1.
struct FogSpec {
  float gloom = 0.4f;
  Vec2 near_m{45, 14};  // at night
  Vec2 far_m{205, 60};
  Vec2 day_far_m{3400, 130};
  Vec3 night_colour = colour_from_hex(0x1a1f3a);
  Vec3 day_colour = colour_from_hex(0xd4c8b8);
};

// A city's own lamps light its haze.
inline FogSpec city_fog() {
  return {0.2f,
          {25, 6},
          {1350, 300},
          {3400, 420},
          colour_from_hex(0x523d59),
          colour_from_hex(0xcfc4c4)};
}

inline constexpr float max_sight_m = 3400;

struct SkySpec {
  float hour = 12;     // at the start, in local mean time
  int32_t day = 9575;  // since 1 January 2000; this is an equinox
  float rain = 0;      // at the start, from 0 to 1
  float latitude_deg = 48;
  float north_deg = 0;  // clockwise from -z, seen from above
  float moonlight = 1;  // scales all the night's own light
  float saturation = 1;
  float warmth = 0;  // of the grade by day, from -1 to 1
};

inline constexpr uint32_t max_traffic_cars = 8000;

struct TrafficSpec {
  bool drives_on_left = false;
  uint32_t cars = 0;        // in the whole world
  float people_per_km = 0;  // of pavement
};

struct WorldFile {
  std::string name = "Unnamed world";
  uint32_t seed = 1;
  Vec2 size_m{672, 624};  // centred on the origin; the roads lie within it
  LandSpec land;
  RoadStyle road_style;
  std::vector<RoadSpec> roads;
  RoadPlace spawn;
  std::vector<SiteSpec> sites;
  CitySpec city;
  TrafficSpec traffic;
  WoodsSpec woods;
  FogSpec fog;
  SkySpec sky;
};

// Throws InputError.
WorldFile parse_world_file(std::string_view json);

std::span<const EmbeddedFile> built_in_worlds();

}  // namespace lowbeam
