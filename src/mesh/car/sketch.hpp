#pragma once

#include "mesh/car/loft.hpp"

namespace lowbeam::coachwork {

// The left half of a style's usual body in very few faces, without wheels. Each face has one skin.
Mesh sketch_body(const Loft& loft, const Trim& trim, bool is_tiny);

}  // namespace lowbeam::coachwork
