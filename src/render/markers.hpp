#pragma once

#include "mesh/car_model.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// A snapshot's markers, and its ghost car.
class MarkerDrawer {
 public:
  MarkerDrawer(Stage& stage, const CarModel& car);

  void gather(Sight& sight) const;

 private:
  std::array<Batch*, static_cast<size_t>(MarkerKind::Collectible) + 1> batches_{};
  Batch* ghost_;
};

}  // namespace lowbeam
