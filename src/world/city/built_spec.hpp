#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/city/city_spec.hpp"

// What a world file lists under "built". docs/buildings.md is the reference.
namespace lowbeam {

inline constexpr size_t max_listed_buildings = 200'000;
inline constexpr size_t max_building_points = 2000;  // over all of one building's rings
inline constexpr float max_building_span_m = 1000;
inline constexpr float max_building_height_m = 850;
inline constexpr size_t max_listed_things = 20'000;  // houses, fences and lamps, each
inline constexpr size_t max_fence_points = 2000;
inline constexpr float max_fence_length_m = 500'000;  // of all together
inline constexpr size_t max_villages = 64;

// What a world's walls and roofs are mostly made of.
enum class Vernacular : uint8_t {
  Southern,  // warm plaster, shutters and shallow clay roofs
  Alpine,    // pale plaster under steep roofs
  Northern,  // stone and brick under slate
  American,  // painted boards, brick and shingles
  Eastern,   // tile and concrete, flat roofs and many signs
};
inline constexpr std::array<std::string_view, 5> vernacular_names{"southern", "alpine", "northern",
                                                                  "american", "eastern"};

enum class BuildingKind : uint8_t {
  Any,  // guessed from its size
  House,
  Flats,
  Shop,  // with flats above, if it has the storeys
  Offices,
  Hall,  // a school, station or the like
  Works,
  Barn,
  Shed,  // or a garage
  Church,
  Lighthouse,
  Canopy,  // a roof on posts
};
inline constexpr std::array<std::string_view, 12> building_kind_names{
    "any",   "house", "flats", "shop",   "offices",    "hall",
    "works", "barn",  "shed",  "church", "lighthouse", "canopy"};

enum class RoofShape : uint8_t { Any, Flat, Gabled, Hipped };
inline constexpr std::array<std::string_view, 4> roof_shape_names{"any", "flat", "gabled",
                                                                  "hipped"};

// A building of any plan, as a map gives it. It is cut back from roads, but never refused.
struct BuildingSpec {
  Rings outline;        // in any order and winding, closed or not; inner rings are courtyards
  float height_m = 0;   // to the top of the roof; 0 takes it from the storeys
  uint8_t storeys = 0;  // 0 takes them from the height, or else from the kind and size
  BuildingKind kind = BuildingKind::Any;
  RoofShape roof = RoofShape::Any;
  std::optional<uint32_t> colour;  // of its walls, as 0xRRGGBB

  bool operator==(const BuildingSpec&) const = default;
};

enum class HouseKind : uint8_t { Cottage, House, Villa, Shop, Flats, Barn, Church, Lighthouse };
inline constexpr std::array<std::string_view, 8> house_kind_names{
    "cottage", "house", "villa", "shop", "flats", "barn", "church", "lighthouse"};

// A ready-made building with its garden, which varies with its place.
struct HouseSpec {
  HouseKind kind = HouseKind::House;
  Vec2 at{0};            // the middle of its walls
  float facing_deg = 0;  // the yaw of its front: 0 looks along +z, and 90 along +x

  bool operator==(const HouseSpec&) const = default;
};

enum class FenceKind : uint8_t { Pickets, Rails, Wall, Hedge };
inline constexpr std::array<std::string_view, 4> fence_kind_names{"pickets", "rails", "wall",
                                                                  "hedge"};

// It follows the ground, and leaves gaps at roads and water.
struct FenceSpec {
  FenceKind kind = FenceKind::Pickets;
  std::vector<Vec2> points;

  bool operator==(const FenceSpec&) const = default;
};

enum class LampKind : uint8_t { Lantern, Street };
inline constexpr std::array<std::string_view, 2> lamp_kind_names{"lantern", "street"};

// It turns to the nearest road.
struct LampSpec {
  LampKind kind = LampKind::Lantern;
  Vec2 at{0};

  bool operator==(const LampSpec&) const = default;
};

enum class VillageKind : uint8_t { Town, Village, Villas, Farms };
inline constexpr std::array<std::string_view, 4> village_kind_names{"town", "village", "villas",
                                                                    "farms"};

// Lines the roads within a circle with houses, closest together at its middle.
struct VillageSpec {
  VillageKind kind = VillageKind::Village;
  Vec2 at{0};
  float radius_m = 150;

  bool operator==(const VillageSpec&) const = default;
};

struct BuiltSpec {
  Vernacular style = Vernacular::Southern;
  std::vector<BuildingSpec> buildings;
  std::vector<HouseSpec> houses;
  std::vector<FenceSpec> fences;
  std::vector<LampSpec> lamps;
  std::vector<VillageSpec> villages;
  std::vector<Vec2> cleared;  // no village or district builds over these points

  bool operator==(const BuiltSpec&) const = default;
};

class JsonValue;

// Throws InputError. Points must lie within the map.
BuiltSpec read_built(const JsonValue& value, Vec2 world_size_m);
// A JSON object, indented to stand one level deep, which reads back as the same bits. Points that
// are rounded to the centimetre keep it short.
std::string write_built(const BuiltSpec& built);

}  // namespace lowbeam
