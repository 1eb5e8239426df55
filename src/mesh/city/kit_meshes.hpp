#pragma once

#include <vector>

#include "mesh/city/kit.hpp"
#include "world/city/city_spec.hpp"

namespace lowbeam {

struct PieceBounds {
  Vec3 centre{0};
  Vec3 half_m{0};
};

// Gives the triangles from `first_index` on another side.
void add_backs(Mesh& mesh, size_t first_index);

PieceBounds bounds_of(const Mesh& mesh);

// A city's kit by KitPiece, and after it each of its whole buildings in a metre cube. A model that
// replaces a piece is stretched to that piece's bounds.
std::vector<Mesh> make_kit(const CitySpec& city);

size_t count_building_models(const CitySpec& city);

}  // namespace lowbeam
