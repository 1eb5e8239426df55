#include "mesh/city/workshop.hpp"

namespace lowbeam {

void Workshop::add(const Mesh& mesh) {
  const Quads more = quads_of(mesh);
  quads.insert(quads.end(), more.begin(), more.end());
}

void Workshop::box(const Pose& pose, Vec3 half_m, const Finishing& finishing) {
  Mesh mesh;
  add_box(mesh, pose, half_m, skin_of(finishing));
  add(mesh);
}

void Workshop::rod(Vec3 from, Vec3 to, Vec2 radii_m, int sides, const Finishing& finishing) {
  turn({from, facing(to - from) * turn_about(left_axis, pi / 2)},
       {{radii_m.x, 0}, {radii_m.y, distance(from, to)}}, sides, finishing);
}

void Workshop::beam(Vec3 from, Vec3 to, float half_m, const Finishing& finishing) {
  box({(from + to) / 2.0f, facing(to - from)}, {half_m, half_m, distance(from, to) / 2}, finishing);
}

void Workshop::turn(const Pose& pose, std::initializer_list<Vec2> profile, int sides,
                    const Finishing& finishing) {
  Mesh mesh;
  add_lathe(mesh, pose, std::span(profile.begin(), profile.size()), sides, skin_of(finishing));
  add(mesh);
}

void Workshop::plate(const Pose& pose, Vec2 half_m, const Finishing& finishing) {
  const auto at = [&](Vec2 uv) {
    return Corner{pose.to_world(Vec3{(uv * 2.0f - 1.0f) * half_m, 0}), uv};
  };
  add_quad(quads, {at({0, 0}), at({1, 0}), at({1, 1}), at({0, 1})}, finishing);
}

void Workshop::disc(const Pose& pose, float radius_m, int sides, const Finishing& finishing) {
  std::vector<Vec3> corners;
  corners.reserve(sides);
  for (int i = 0; i < sides; ++i) {
    corners.emplace_back(direction_of(pi - 2 * pi * ratio(i, sides)) * radius_m, 0);
  }
  Mesh mesh;
  add_face(mesh, pose, corners, skin_of(finishing));
  add(mesh);
}

}  // namespace lowbeam
