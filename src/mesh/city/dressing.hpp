#pragma once

#include <vector>

#include "mesh/city/facade.hpp"
#include "mesh/city/kit.hpp"
#include "mesh/city/sign_words.hpp"
#include "world/world.hpp"

// A building as lists of instances: a pure function of the world and the building.
namespace lowbeam {

// A flat face, from its lower left corner as seen from outside.
struct WallPanel {
  Vec3 origin{0};
  Vec2 out{0, 1};
  Vec2 size_m{1};
  float tilt = 0;  // 1 lies back as a roof, and -1 forward as a ceiling
  Facade facade;   // with its cell fitted
  Vec3 light{0};   // within a ground floor
  uint32_t seed = 0;
  float footing_m = 0;  // how far it carries on into the ground
};

struct PlacedPiece {
  KitPiece piece = KitPiece::Block;
  Vec3 position{0};
  Vec2 out{0, 1};
  Vec3 scale{1};
  Vec3 tint{1};
  float seen_to_m = 0;  // zero for the kit's own figure
};

// As sign.wgsl numbers them.
enum class SignStyle : uint8_t {
  Tubes,  // bent glass on a dark board
  FramedTubes,
  Bulbs,        // tubes within a chasing ring of bulbs
  PaleBox,      // dark print on a lit box
  ColouredBox,  // white print on one
  Screen,
  Strip,  // a bare line of light
  Beacon,
  Clock
};

// The light of a sign, which shows from both sides. Its box is a piece.
struct CitySign {
  Vec3 centre{0};
  Vec2 out{0, 1};
  Vec2 half_m{1};
  float half_depth_m = 0.1f;
  SignStyle style = SignStyle::Tubes;
  Vec3 colour{1};
  Vec3 trim{1};  // of its frame
  SignText text;
  bool flickers = false;
  float seen_to_m = max_sight_m;

  // How far its halo reaches beyond it, as sign.wgsl has it.
  float halo_m() const { return std::min(0.9f + 1.6f * std::min(half_m.x, half_m.y), 6.0f); }
};

struct Dressing {
  std::vector<WallPanel> panels;
  std::vector<PlacedPiece> pieces;
  std::vector<CitySign> signs;
  std::vector<Lamp> lamps;

  void clear() {
    panels.clear();
    pieces.clear();
    signs.clear();
    lamps.clear();
  }
};

// No part of a building stands out further than this from its walls, but for cables.
inline constexpr float overhang_m = 8;
inline constexpr float longest_cable_m = 28;
inline constexpr float highest_cable_m = 13;
// Nor is any further above its top than this.
inline float headroom_of(const Building& building) {
  if (building.landmark != Landmark::None) return 66;
  if (building.style == DistrictStyle::OldTown && building.height_m <= 55) return 9;
  return building.height_m > 55 || building.style == DistrictStyle::Industrial ? 32 : 16;
}
inline constexpr float clutter_seen_to_m = 200;

// Whether no deck or ramp runs before a wall, so that things may hang over its street.
bool is_open_overhead(const World& world, const Wall& wall);

// Whether it is one of the world's own models, which need not fill its masses.
bool is_modelled(const World& world, const Building& building);

// Adds what shows from afar: walls, ground floors, roofs, signs, and the lamps that they amount to.
void dress_shell(const World& world, const Building& building, Dressing& dressing);
// Adds the small pieces, clear of the signs that `dressing` holds.
void dress_clutter(const Building& building, Dressing& dressing);
// Adds the cables and lanterns that it strings across its streets.
void dress_cables(const World& world, const Building& building, Dressing& dressing);

}  // namespace lowbeam
