#pragma once

#include "mesh/car_model.hpp"

// Both are for the left of the car, centred on the hub, with the axle along x.
namespace lowbeam {

Mesh make_wheel(const CarShape& shape);
Mesh make_brake_calliper(const CarShape& shape);

}  // namespace lowbeam
