#pragma once

#include "mesh/car_model.hpp"
#include "render/lettering.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// The player's car and its rivals, whole or wrecked, with every lamp but the player's beams.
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
  void pose_pieces(const Sight& sight, const CarSnapshot& car, CarUniforms& uniforms) const;
  void gather_shadows(Sight& sight, const CarSnapshot& car) const;
  void gather_lamps(Sight& sight, const CarSnapshot& car, CarUniforms& uniforms) const;
  void gather_beacons(Sight& sight, const CarSnapshot& car) const;
  void gather_rival(Sight& sight, size_t number, CarUniforms& uniforms) const;
  Vec2 half_footprint_m() const {
    return {shape_.track_m / 2 + 0.2f, shape_.wheelbase_m / 2 + 0.85f};
  }

  CarShape shape_;
  bool is_textured_;
  std::vector<Fixing> fixings_;
  Batch* body_ = nullptr;
  Batch* glazing_ = nullptr;
  Batch* reflection_ = nullptr;
  Batch* far_ = nullptr;
  Batch* proxy_ = nullptr;
};

// A model's texture, or one white texel.
Picture picture_of(const CarTexture& texture);

}  // namespace lowbeam
