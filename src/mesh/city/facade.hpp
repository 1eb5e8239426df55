#pragma once

#include "core/random.hpp"
#include "world/city/building.hpp"
#include "world/site.hpp"

namespace lowbeam {

// What facade.wgsl paints on a flat face. Those from `Shop` on are ground floors.
enum class PanelKind : uint8_t {
  Blank,
  Homes,
  ArchedHomes,
  Offices,
  Works,
  Shop,
  Diner,
  Lobby,
  Shutter,
  Doorway
};

// How one building's walls look.
struct Facade {
  PanelKind kind = PanelKind::Homes;
  Finish cladding = Finish::Concrete;
  Vec3 colour{0.2f};
  Vec2 cell_m{3, 3.1f};  // a bay and a storey, before they are fitted to a wall
  Vec2 window{0.4f};     // as a share of the cell
  float lit_share = 0.2f;
  float ground_floor_m = 4.6f;
};

Facade facade_of(const Building& building);

inline constexpr float parapet_m = 0.9f;

// One side of a mass, above any ground floor. In its frame x runs to the right as seen from
// outside, from its left edge, and z is outward.
struct Wall {
  Wall(const Building& building, const Facade& facade, const Mass& mass, Face face);

  Vec3 at(Vec3 local) const {
    return origin + at_height(left_of(out) * local.x + out * local.z, local.y);
  }

  Vec3 origin{0};
  Vec2 out{0, 1};
  Vec2 size_m{0};
  float depth_m = 0;  // of the mass behind it
  Int2 cells{1};      // bays and storeys
  Vec2 cell_m{1};
  bool on_street = false;
  bool has_ground_floor = false;
  uint32_t seed = 0;
};

inline constexpr std::array faces{Face::Front, Face::Left, Face::Back, Face::Right};

const auto& one_of(const auto& choices, Random& random) {
  return choices[random.below(choices.size())];
}

}  // namespace lowbeam
