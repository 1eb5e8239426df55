#include "mesh/mesh.hpp"

namespace lowbeam {

void add_face(Mesh& mesh, const Pose& pose, std::span<const Vec3> corners, Skin skin) {
  const Vec3 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
  // Walls have v upward. Tops have v along x, which is down the slope of a roof.
  const Vec3 u = std::abs(normal.y) > 0.99f ? forward_axis : normalize(cross(up_axis, normal));
  const Vec3 v = cross(normal, u);
  const uint32_t first = mesh.next_index();
  for (const Vec3 corner : corners) {
    mesh.vertices.push_back(
        {pose.to_world(corner), pose.rotation * normal, {dot(corner, u), dot(corner, v)}, skin});
  }
  for (uint32_t i = 2; i < corners.size(); ++i) {
    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
  }
}

void add_box(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0f, 1.0f}) {
      Vec3 out{0};
      Vec3 u{0};
      Vec3 v{0};
      out[axis] = half_m[axis] * side;
      u[(axis + 1) % 3] = half_m[(axis + 1) % 3] * side;
      v[(axis + 2) % 3] = half_m[(axis + 2) % 3];
      add_face(mesh, pose, std::array{out - u - v, out + u - v, out + u + v, out - u + v}, skin);
    }
  }
}

void add_gable(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin) {
  for (const float side : {-1.0f, 1.0f}) {
    const auto at = [&](float x, float y, float z) { return Vec3{x * side, y, z * side} * half_m; };
    add_face(mesh, pose, std::array{at(-1, -1, 1), at(1, -1, 1), at(0, 1, 1)}, skin);
    add_face(mesh, pose, std::array{at(1, -1, 1), at(1, -1, -1), at(0, 1, -1), at(0, 1, 1)}, skin);
  }
}

void add_lathe(Mesh& mesh, const Pose& pose, std::span<const Vec2> profile, int sides, Skin skin) {
  const int last = static_cast<int>(profile.size()) - 1;
  add_grid(mesh, sides, last, [&](int side, int row) {
    const float angle = 2 * pi * ratio(side, sides);
    const Vec2 out = direction_of(angle);
    const Vec2 slope = normalize(profile[std::min(row + 1, last)] - profile[std::max(row - 1, 0)]);
    return Vertex{pose.to_world(at_height(out * profile[row].x, profile[row].y)),
                  pose.rotation * at_height(out * slope.y, -slope.x),
                  {angle * profile[row].x, profile[row].y},
                  skin};
  });
}

void add_cylinder(Mesh& mesh, const Pose& pose, float radius_m, float half_height_m, Skin skin) {
  constexpr int sides = 12;
  const std::array<Vec2, 4> outline{{{0, -half_height_m},
                                     {radius_m, -half_height_m},
                                     {radius_m, half_height_m},
                                     {0, half_height_m}}};
  for (size_t i = 0; i < 3; ++i) {
    add_lathe(mesh, pose, std::span(outline).subspan(i, 2), sides, skin);
  }
}

void smooth_normals(Mesh& mesh, uint32_t first_vertex) {
  const std::span fresh = std::span(mesh.vertices).subspan(first_vertex);
  for (Vertex& vertex : fresh) vertex.normal = up_axis * 1e-12f;  // for one that no triangle uses
  for (size_t i = mesh.indices.size(); i >= 3 && mesh.indices[i - 1] >= first_vertex; i -= 3) {
    Vertex& a = mesh.vertices[mesh.indices[i - 3]];
    Vertex& b = mesh.vertices[mesh.indices[i - 2]];
    Vertex& c = mesh.vertices[mesh.indices[i - 1]];
    const Vec3 area = cross(b.position - a.position, c.position - a.position);
    for (Vertex* corner : {&a, &b, &c}) corner->normal += area;
  }
  for (Vertex& vertex : fresh) vertex.normal = normalize(vertex.normal);
}

void append(Mesh& mesh, const Mesh& other) {
  const uint32_t first = mesh.next_index();
  mesh.vertices.insert(mesh.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const uint32_t index : other.indices) mesh.indices.push_back(first + index);
}

Mesh mirrored(Mesh mesh) {
  for (Vertex& vertex : mesh.vertices) {
    vertex.position.x = -vertex.position.x;
    vertex.normal.x = -vertex.normal.x;
  }
  std::ranges::reverse(mesh.indices);
  return mesh;
}

}  // namespace lowbeam
