#include "render/frustum.hpp"

#include <glm/matrix.hpp>

namespace lowbeam {

Frustum::Frustum(const Pose& pose, Vec2 tangents, float reach_m)
    : pose_(pose), tangents_(tangents), reach_m_(reach_m) {
  const std::array<Vec3, lane_count> sides{
      {{1, 0, tangents.x}, {-1, 0, tangents.x}, {0, 1, tangents.y}, {0, -1, tangents.y}}};
  for (int side = 0; side < lane_count; ++side) {
    const Vec3 normal = pose.rotation * normalize(sides[side]);
    for (int axis = 0; axis < 3; ++axis) inward_[axis][side] = normal[axis];
  }
}

Vec2 Frustum::depth_terms(float near_m) const {
  const float scale = reach_m_ / (reach_m_ - near_m);
  return {scale, -scale * near_m};
}

Mat4 Frustum::projection(Vec3 origin, float near_m) const {
  const auto row = [&](Vec3 axis) { return Vec4{axis, dot(axis, origin - pose_.position)}; };
  const Vec4 ahead = row(pose_.forward());
  const Vec2 depth = depth_terms(near_m);
  return transpose(Mat4{row(-pose_.left() / tangents_.x), row(pose_.up() / tangents_.y),
                        ahead * depth.x + Vec4{0, 0, 0, depth.y}, ahead});
}

}  // namespace lowbeam
