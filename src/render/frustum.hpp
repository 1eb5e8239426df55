#pragma once

#include <array>

#include "core/lanes.hpp"
#include "core/math.hpp"

namespace lowbeam {

// What a camera or a lamp can see: a pyramid along the +z of `pose`, out to a distance.
class Frustum {
 public:
  Frustum() = default;
  // `tangents` are those of the half angles, across and up.
  Frustum(const Pose& pose, Vec2 tangents, float reach_m);

  bool sees(Vec3 centre, float radius_m) const {
    const Vec3 offset = centre - pose_.position;
    const Floats inside_m = inward_[0] * offset.x + inward_[1] * offset.y + inward_[2] * offset.z;
    return !any(inside_m <= -radius_m) && length_squared(offset) < square(reach_m_ + radius_m);
  }

  // From positions relative to `origin` to clip space, with depth from 0 to 1.
  Mat4 projection(Vec3 origin, float near_m) const;
  // That depth is x + y / the distance ahead.
  Vec2 depth_terms(float near_m) const;

  const Pose& pose() const { return pose_; }
  Vec2 tangents() const { return tangents_; }
  float reach_m() const { return reach_m_; }

 private:
  Pose pose_;
  Vec2 tangents_{1};
  float reach_m_ = 0;
  std::array<Floats, 3> inward_{};  // the x, y and z of the four sides' normals
};

}  // namespace lowbeam
