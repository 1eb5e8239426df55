#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/embedded.hpp"
#include "core/math.hpp"
#include "core/shared.hpp"
#include "core/surface.hpp"
#include "world/city/city_spec.hpp"
#include "world/height_grid.hpp"
#include "world/road_profile.hpp"

// What a world file says, with its defaults. docs/worlds.md is the reference.
namespace lowbeam {

inline constexpr uint32_t world_format_version = 1;

// One scale of the land's relief.
struct Relief {
  float wavelength_m = 0;
  float height_m = 0;

  bool operator==(const Relief&) const = default;
};

struct Island;

// The land is the sum of all these, and flat at zero with none.
struct LandSpec {
  HeightGrid heights;              // measured; it carries on past its edge
  HeightGrid sculpt;               // the build mode's changes; nothing past its edge
  Shared<Island> island;           // drawn as a shore and ridges; see island.hpp
  std::vector<Relief> hills;       // roads follow these
  std::vector<Relief> bumps;       // roads cut and fill these
  std::vector<Relief> mountains;   // these rise beyond the map
  Surface cover = Surface::Grass;  // to tyres; only the proving ground has another

  bool operator==(const LandSpec&) const = default;
};

// Its bed is dug and its banks are raised, wherever the land does not already hold it.
struct LakeSpec {
  Rings outline;
  std::optional<float> level_m;  // or else just under the lower parts of its shore

  bool operator==(const LakeSpec&) const = default;
};

// It never runs uphill: it cuts through whatever is in its way, down to the sea's level.
struct RiverSpec {
  std::vector<Vec2> points;  // from its source
  float width_m = 12;        // at its mouth

  bool operator==(const RiverSpec&) const = default;
};

struct WaterSpec {
  std::optional<float> level_m;  // all land below this is flooded
  Rings sea;  // a map's coastline: the land is kept below `level_m` inside it, and above outside
  std::vector<LakeSpec> lakes;
  std::vector<RiverSpec> rivers;

  bool operator==(const WaterSpec&) const = default;
};

struct RoadStyle {
  float asphalt_width_m = 8.6f;
  float bed_width_m = 12.6f;
  float junction_radius_m = 9.2f;
  float post_spacing_m = 16;
  float max_bank = 0.07f;  // rise over run, across the road

  float shoulder_m() const { return (bed_width_m - asphalt_width_m) / 2; }

  bool operator==(const RoadStyle&) const = default;
};

enum class Structure : uint8_t { Open, Bridge, Tunnel };

// How a stretch of road gets past the land and other roads. Where two cross, the one on the higher
// layer goes over. Its heights are worked out from this.
struct Passage {
  Structure structure = Structure::Open;
  int8_t layer = 0;

  bool operator==(const Passage&) const = default;
};

struct RoadSpec {
  std::string name;  // in lower case; may be empty, or another road's too
  bool closed = false;
  std::vector<Vec2> points;
  std::vector<float> rises_m;  // of each point above the ground; empty if all are on it
  RoadProfile profile;
  std::vector<Passage> passages;  // from each point to the next; empty if all are open, on layer 0

  Passage passage(size_t point) const { return passages.empty() ? Passage{} : passages[point]; }

  bool operator==(const RoadSpec&) const = default;
};

struct RoadPlace {
  uint32_t road = 0;
  float at_m = 0;  // from the road's first point

  bool operator==(const RoadPlace&) const = default;
};

enum class SiteKind : uint8_t { Station, Town };

struct SiteSpec {
  SiteKind kind = SiteKind::Station;
  std::string name;
  RoadPlace place;
  bool on_left = false;  // a station's side of the road
  float length_m = 130;  // a town's street
  Vec3 colour{0.8f, 0.05f, 0.02f};

  bool operator==(const SiteSpec&) const = default;
};

// The share of trees kept out to a distance from the nearest road.
struct WoodsBand {
  float within_m = 0;
  float keep = 1;

  bool operator==(const WoodsBand&) const = default;
};

// A wood, or with a `keep` of zero a clearing. It covers the patches listed before it.
struct WoodsPatch {
  Rings outline;
  float keep = 1;

  bool operator==(const WoodsPatch&) const = default;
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
  std::vector<WoodsPatch> patches;
  float keep_elsewhere = 1;  // outside every patch

  bool operator==(const WoodsSpec&) const = default;
};

// Each pair is at gloom 0 and at gloom 1.
struct FogSpec {
  float gloom = 0.4f;
  Vec2 near_m{45, 14};  // at night
  Vec2 far_m{205, 60};
  Vec2 day_far_m{3400, 130};
  Vec3 night_colour = colour_from_hex(0x1a1f3a);
  Vec3 day_colour = colour_from_hex(0xd4c8b8);

  bool operator==(const FogSpec&) const = default;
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

  bool operator==(const SkySpec&) const = default;
};

inline constexpr uint32_t max_traffic_cars = 50'000;

struct TrafficSpec {
  bool drives_on_left = false;
  uint32_t cars = 0;                         // in the whole world
  float people_per_km = 0;                   // of pavement
  std::optional<std::vector<Vec2>> signals;  // the junctions that have them; or else by road class

  bool operator==(const TrafficSpec&) const = default;
};

struct BuiltSpec;
struct Pastimes;

// Cheap to copy and compare: what is large is shared.
struct WorldFile {
  std::string name = "Unnamed world";
  std::string credit;  // for the data that it was made from
  uint32_t seed = 1;
  Vec2 size_m{672, 624};  // centred on the origin; the roads lie within it
  LandSpec land;
  WaterSpec water;
  RoadStyle road_style;
  std::vector<RoadSpec> roads;
  RoadPlace spawn;
  std::vector<SiteSpec> sites;
  CitySpec city;
  Shared<BuiltSpec> built;  // buildings, fences and lamps that are listed one by one
  Shared<Pastimes> pastimes;
  TrafficSpec traffic;
  WoodsSpec woods;
  FogSpec fog;
  SkySpec sky;

  bool operator==(const WorldFile&) const = default;
};

// Throws InputError.
WorldFile parse_world_file(std::string_view json);
// All of it, heights too. Parsing this and writing it again gives the same bytes.
std::string write_world_file(const WorldFile& file);

std::span<const EmbeddedFile> built_in_worlds();

}  // namespace lowbeam
