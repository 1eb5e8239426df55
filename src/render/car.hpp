#pragma once

#include "mesh/car_model.hpp"
#include "render/lettering.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// The player's car, whole or wrecked, with every lamp but the beams.
class CarDrawer {
 public:
  CarDrawer(Stage& stage, Signwriter& signwriter, const CarModel& model);

  void gather(Sight& sight, Uniforms& uniforms) const;
  const CarShape& shape() const { return shape_; }

 private:
  // A piece without its mesh.
  struct Fixing {
    Mount mount;
    size_t wheel;
    Panel panel;
    Panel moves_with;
  };

  Pose pose_of(const Fixing& fixing, const CarSnapshot& car) const;
  void gather_shadows(Sight& sight, FrameUniforms& frame) const;
  void gather_lamps(Sight& sight, CarUniforms& uniforms) const;

  CarShape shape_;
  bool is_textured_;
  std::vector<Fixing> fixings_;
  Batch* body_ = nullptr;
  Batch* glazing_ = nullptr;
  Batch* reflection_ = nullptr;
  Batch* proxy_ = nullptr;
};

// A model's texture, or one white texel.
Picture picture_of(const CarTexture& texture);

}  // namespace lowbeam
