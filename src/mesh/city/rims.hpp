#pragma once

#include "mesh/city/street_mesh.hpp"

// What runs along the edge of the asphalt: a pavement, a barrier or a wall.
namespace lowbeam {

struct Rim {
  Vec3 position{0};
  Vec2 outward{1, 0};
  float along_m = 0;
  float pavement_m = 0;
  float openness = 1;
  float rise = 0;  // over run, outward
};

struct RimStyle {
  Level level = Level::Ground;
  int size = 0;           // the level of the square that it is in
  bool is_solid = false;  // a deck too low to pass under, which is walled down to the ground
  Finishing paving;
  Vec3 trim{0};                 // the colour of a deck's strip of light
  const World* land = nullptr;  // null in a flat city

  bool is_near() const { return size == 0; }
};

inline constexpr int last_level_with_pavements = 1;
// On hills the walls under a road show from further off than its pavements.
inline int last_level_with_verges(const World& world) {
  return last_level_with_pavements + (world.has_land() ? 2 : 0);
}
inline constexpr Finishing cast_concrete{Fabric::Concrete, {0.27f, 0.265f, 0.255f}};
inline constexpr float barrier_height_m = 1;
inline constexpr float deck_overhang_m = 1.7f;  // of the barrier, past the deck's flat underside
inline constexpr float tunnel_haunch_m = 0.8f;  // cut from each top corner
inline constexpr float cutting_verge_m = 3;     // paved, round the hole in the land

// A strip between two points (outward, up) of a cross-section. Its outside is on the left as it
// runs from the first to the second.
void sweep(Quads& quads, const Rim& a, const Rim& b, Vec2 from, Vec2 to,
           const Finishing& finishing);

void add_kerb(Quads& quads, const Rim& a, const Rim& b, const Finishing& paving, float width_m);
void add_tunnel_wall(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style);
void add_rim(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style);

// A striped block that closes the end of a barrier, and runs outward from `rim` for `width_m`.
void add_barrier_end(StreetMesh& mesh, const Rim& rim, float width_m);

// Whether a deck at this place is too low to pass under.
bool is_solid_deck(const World& world, Vec3 place);
inline const World* land_of(const World& world) { return world.has_land() ? &world : nullptr; }

inline Level level_of(const RoadGraph& roads, const Junction& junction) {
  return roads.samples()[junction.samples[0]].level;
}
inline Vec3 trim_of(const RoadProfile& profile) {
  return is_fast(profile) ? Vec3{0.05f, 0.6f, 1} : Vec3{1, 0.45f, 0.12f};
}
inline bool is_cobbled(const World& world, const RoadProfile& profile, Vec2 spot) {
  return profile.kind == RoadClass::Street && style_at(world, spot) == DistrictStyle::OldTown;
}
Finishing paving_at(const World& world, Vec2 spot);

}  // namespace lowbeam
