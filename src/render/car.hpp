#pragma once

#include "mesh/car_model.hpp"
#include "render/lettering.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// The player's car, with every lamp but the beams.
class CarDrawer {
 public:
  CarDrawer(Stage& stage, Signwriter& signwriter, const CarModel& model);

  void gather(Sight& sight, Uniforms& uniforms) const;
  const CarShape& shape() const { return shape_; }

 private:
  struct Fixing {
    Mount mount;
    size_t wheel;
  };

  void gather_lamps(Sight& sight, CarUniforms& uniforms) const;

  CarShape shape_;
  std::vector<Fixing> fixings_;  // one for each piece
  Batch* body_ = nullptr;
  Batch* proxy_ = nullptr;
  Batch* plates_ = nullptr;
};

}  // namespace lowbeam
