#pragma once

#include "mesh/city/quads.hpp"
#include "world/city/furniture.hpp"

namespace lowbeam {

// All that is built into one square of a city, but for its buildings. The larger the square, the
// less detail it has.
struct StreetMesh {
  Quads quads;
  std::vector<Slab> shelters;  // stand for it in the maps of shadow and rain
};

// The land lies a little under the roads, so that it needs no holes for them.
inline constexpr float land_sheet_m = -0.02f;

// To daylight and rain, which reach a little way into a tunnel.
float openness_at(const RoadGraph& roads, RoadPlace place);

void add_roads(StreetMesh& mesh, const World& world, const Square& square);
void add_junction(StreetMesh& mesh, const World& world, const Junction& junction, int level);
void add_land(StreetMesh& mesh, const World& world, const Square& square);
void add_structures(StreetMesh& mesh, const Furnished& furnished, const Square& square);

}  // namespace lowbeam
