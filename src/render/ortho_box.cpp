#include "render/ortho_box.hpp"

#include <glm/matrix.hpp>

namespace lowbeam {

Mat4 OrthoBox::projection(Vec3 origin) const {
  const auto row = [&](Vec3 axis) { return Vec4{axis, dot(axis, origin - pose.position)}; };
  return transpose(Mat4{row(-pose.left() / half_width_m), row(pose.up() / half_width_m),
                        row(pose.forward() / (2 * half_depth_m)) + Vec4{0, 0, 0, 0.5f},
                        Vec4{0, 0, 0, 1}});
}

bool OrthoBox::holds(Vec3 centre, float radius_m) const {
  const Vec3 local = glm::abs(pose.to_local(centre)) - radius_m;
  return std::max(local.x, local.y) < half_width_m && local.z < half_depth_m;
}

void OrthoBox::aim(Vec3 centre, Vec3 forward, int texels) {
  const float texel_m = ratio(2 * half_width_m, texels);
  pose.rotation = facing(forward);
  pose.position = pose.to_world(glm::round(pose.to_local(centre) / texel_m) * texel_m);
}

}  // namespace lowbeam
