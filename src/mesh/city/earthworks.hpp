#pragma once

#include "mesh/city/rims.hpp"

// What joins a road to a world's land, whatever the land does beside it: verges, retaining walls,
// parapets, and the outsides of tunnels.
namespace lowbeam {

inline constexpr Finishing dry_stone{Fabric::Stone, {0.36f, 0.31f, 0.235f}};
inline constexpr float tunnel_shell_m = headroom_m + 1;  // from its road to the top of its roof

// In place of `add_rim`. It adds nothing where the road runs into another.
void add_land_rim(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style);

// A wall from a point (outward, up) of the cross-section down into the ground.
void add_footing(Quads& quads, const Rim& a, const Rim& b, Vec2 offset, const RimStyle& style);

// The post that ends a parapet.
void add_newel(StreetMesh& mesh, const World& world, const Rim& rim);

// The tunnel lies along the +z of `mouth`, which is on the road's centreline.
void add_land_portal(StreetMesh& mesh, const Pose& mouth, float half_width_m);

}  // namespace lowbeam
