#pragma once

#include "snapshot/snapshot.hpp"
#include "world/world.hpp"

namespace lowbeam {

// Cameras beside the road ahead of the car, which follow it past and then cut to the next.
class TracksideCameras {
 public:
  Camera follow(const World& world, const CarSnapshot& car);
  void cut() { has_stand_ = false; }

 private:
  void choose_stand(const World& world, const CarSnapshot& car);

  Vec3 stand_{0};
  float first_distance_m_ = 0;
  bool has_stand_ = false;
  uint32_t cuts_ = 0;
};

}  // namespace lowbeam
