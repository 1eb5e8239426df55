#pragma once

#include "import/gltf.hpp"

namespace lowbeam {

struct ModelCar {
  CarModel model;
  int own_wheels = 0;
};

// Stands a model on its wheels, whatever its units and axes, at about the length of `body`, whose
// sizes then become the model's. One that has no wheels is given those of `body`. Throws
// InputError.
ModelCar car_from_model(Model model, bool backwards, BodySpec& body);

}  // namespace lowbeam
