#pragma once

#include "mesh/plants.hpp"

// The trees and plants that only a world with land has. `make_tree` and `make_plant` lead here.
namespace lowbeam {

TreeMesh make_land_tree(uint32_t kind, Detail detail);
Mesh make_land_plant(PlantKind kind);

}  // namespace lowbeam
