#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

// What a world file says of its city. docs/worlds.md is the reference.
namespace lowbeam {

enum class DistrictStyle : uint8_t {
  Downtown,    // glass towers on podiums, in large blocks
  Neon,        // narrow mid-rise bars and shops, in small blocks
  OldTown,     // low brick and plaster, on crooked lanes
  Tenements,   // long terraces of flats, with a few slabs above them
  Industrial,  // wide sheds and works, with yards between
  Harbour,     // open aprons for containers and cranes, with a few warehouses
};
inline constexpr std::array<std::string_view, 6> district_style_names{
    "downtown", "neon", "old town", "tenements", "industrial", "harbour"};

enum class Landmark : uint8_t {
  None,
  Spire,       // the tallest tower, stepping in toward a needle
  Mast,        // a television tower: a thin shaft with a pod near its top
  Gate,        // twin towers joined by a bridge high up
  ClockTower,  // over a hall
  Chimneys,    // a power station
};
inline constexpr std::array<std::string_view, 5> landmark_names{"spire", "mast", "gate",
                                                                "clock tower", "chimneys"};

// Closed outlines. A point is within them when it is inside an odd number, so a ring inside
// another is a hole.
using Rings = std::vector<std::vector<Vec2>>;

struct DistrictSpec {
  std::string name;
  DistrictStyle style = DistrictStyle::Downtown;
  Rings outline;

  bool operator==(const DistrictSpec&) const = default;
};

// It takes the nearest lot that is large enough.
struct LandmarkSpec {
  Landmark kind = Landmark::Spire;
  Vec2 near{0};

  bool operator==(const LandmarkSpec&) const = default;
};

// A glTF model in place of a piece of the built-in kit, or of whole buildings.
struct KitModel {
  struct Corner {
    Vec3 position;
    Vec3 normal;
    Vec3 colour;
    bool glows;

    bool operator==(const Corner&) const = default;
  };

  std::string replaces;  // in lower case
  std::string file;
  std::vector<Corner> corners;  // three to a triangle, once `load_kit_models` has read it

  bool operator==(const KitModel&) const = default;
};

// Water covers parks, parks cover districts, and a district covers those listed after it.
struct CitySpec {
  Rings water;
  Rings parks;
  std::vector<DistrictSpec> districts;
  std::vector<LandmarkSpec> landmarks;
  std::vector<KitModel> pieces;

  bool operator==(const CitySpec&) const = default;
};

}  // namespace lowbeam
