#pragma once

#include "mesh/city/dressing.hpp"
#include "mesh/city/quads.hpp"
#include "world/city/furniture.hpp"

namespace lowbeam {

// All that a world lists within a square. The larger the square, the less detail it has.
struct BuiltMesh {
  Quads quads;
  std::vector<CitySign> signs;
  std::vector<Lamp> lamps;
  std::vector<Furnishing> lamp_posts;
  std::vector<Mass> cores;        // solid, for occlusion
  std::vector<Rectangle> shades;  // what casts soft shade on the ground
};

inline constexpr int last_level_with_trimmings = 1;

BuiltMesh mesh_built(const World& world, const Square& square);

}  // namespace lowbeam
