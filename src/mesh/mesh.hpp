#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// How a vertex is shaded, packed as the GPU reads it.
struct Skin {
  std::array<uint8_t, 3> colour{};  // square roots of linear values, which keeps the darks apart
  uint8_t openness = 255;           // how much of the sky it sees
  uint8_t finish = 0;               // a Finish, a Leaf or a CarFinish, by the kind of mesh
  uint8_t strength = 0;             // of its glow, or of its sway in the wind
  uint8_t detail = 0;               // a window's room, or a car's piece
  uint8_t wakes_at = 0;             // as in site.hpp
};

inline constexpr float max_glow = 32;

inline uint8_t to_byte(float share) {
  return static_cast<uint8_t>(std::nearbyint(saturate(share) * 255));
}

Skin skin_of(auto finish, Vec3 colour, float glow = 0) {
  const auto root = [](float x) { return to_byte(std::sqrt(x)); };
  return {.colour = {root(colour.r), root(colour.g), root(colour.b)},
          .finish = static_cast<uint8_t>(finish),
          .strength = root(glow / max_glow)};
}

struct Vertex {
  Vec3 position{0};
  Vec3 normal{0, 1, 0};
  Vec2 uv{0};  // in metres, except on cards and lettering
  Skin skin;
};

// Triangles are anticlockwise from outside.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;

  uint32_t next_index() const { return static_cast<uint32_t>(vertices.size()); }
};

// A sheet of quads from `vertex_at(column, row)`. Columns run right and rows up, seen from outside.
void add_grid(Mesh& mesh, int columns, int rows, const auto& vertex_at) {
  const uint32_t first = mesh.next_index();
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.vertices.push_back(vertex_at(column, row));
    }
  }
  const uint32_t stride = columns + 1;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const uint32_t a = first + row * stride + column;
      mesh.indices.insert(mesh.indices.end(),
                          {a, a + 1, a + stride + 1, a, a + stride + 1, a + stride});
    }
  }
}

// A flat convex face, given in the frame of `pose`.
void add_face(Mesh& mesh, const Pose& pose, std::span<const Vec3> corners, Skin skin);
void add_box(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin);
// A triangular prism with its ridge along z.
void add_gable(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin);
// Turns (radius, y) points about the y axis, smoothly. Outside is on the right as the profile
// rises.
void add_lathe(Mesh& mesh, const Pose& pose, std::span<const Vec2> profile, int sides, Skin skin);
void add_cylinder(Mesh& mesh, const Pose& pose, float radius_m, float half_height_m, Skin skin);

// Replaces the normals of the vertices from `first_vertex` on with those of their triangles.
void smooth_normals(Mesh& mesh, uint32_t first_vertex = 0);
void append(Mesh& mesh, const Mesh& other);
// The reflection in the plane x = 0.
Mesh mirrored(Mesh mesh);

}  // namespace lowbeam
