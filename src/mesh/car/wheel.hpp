#pragma once

#include "mesh/car/style.hpp"

// All are for the left of the car, centred on the hub, with the axle along x.
namespace lowbeam::coachwork {

Mesh make_wheel(const CarShape& shape, const Trim& trim);
// The brake and the upright, which stay when the wheel is gone.
Mesh make_hub(const CarShape& shape, const Trim& trim);
// Only what shows from outside the car, with the spokes a blur.
Mesh make_plain_wheel(const CarShape& shape, const Trim& trim, bool is_near);

}  // namespace lowbeam::coachwork
