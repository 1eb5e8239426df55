#include "mesh/city/quads.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t tinted_flag = 4;

float packed(uint32_t low, uint32_t middle, uint32_t high) {
  return static_cast<float>(low | middle << 8 | high << 16);
}

// Zero is exact, so that level ground stays level.
float packed_normal(Vec3 normal) {
  const glm::uvec3 bytes{normal * 127.0f + 127.5f};
  return packed(bytes.x, bytes.y, bytes.z);
}

Vec3 normal_of(const std::array<Corner, 4>& corners) {
  return cross(corners[2].position - corners[0].position,
               corners[3].position - corners[1].position);
}

Quad& add_styled(Quads& quads, const std::array<Corner, 4>& corners, Vec3 normal, Skin skin) {
  Quad& quad = quads.emplace_back();
  const float packed_once = packed_normal(normal);
  uint32_t openness = 0;
  for (size_t i = 0; i < 4; ++i) {
    quad.corners[i] = {corners[i].position, packed_once};
    quad.uvs[i] = corners[i].uv;
    openness |= static_cast<uint32_t>(saturate(corners[i].openness) * 63) << 6 * i;
  }
  quad.style = {packed(skin.colour[0], skin.colour[1], skin.colour[2]),
                packed(skin.finish, skin.strength, skin.detail), openness, 0};
  return quad;
}

}  // namespace

Skin skin_of(const Finishing& finishing) {
  Skin skin = skin_of(finishing.fabric, finishing.colour, finishing.glow);
  skin.detail = static_cast<uint8_t>(finishing.sunk | (finishing.tinted ? tinted_flag : 0));
  return skin;
}

void add_quad(Quads& quads, const std::array<Corner, 4>& corners, const Finishing& finishing) {
  const Vec3 normal = normal_of(corners);
  if (length_squared(normal) < 1e-10f) return;
  add_styled(quads, corners, normalize(normal), skin_of(finishing)).pattern = finishing.pattern;
}

void add_quad_facing(Quads& quads, Vec3 outward, std::array<Corner, 4> corners,
                     const Finishing& finishing) {
  if (dot(normal_of(corners), outward) < 0) std::swap(corners[1], corners[3]);
  add_quad(quads, corners, finishing);
}

void add_wire(Quads& quads, Vec3 from, Vec3 to, float radius_m, float sag_m,
              const Finishing& finishing) {
  const int spans = sag_m > 0 ? 6 : 1;
  const auto at = [&](int step) {
    const float t = ratio(step, spans);
    return mix(from, to, t) - up_axis * (4 * sag_m * t * (1 - t));
  };
  for (int i = 0; i < spans; ++i) {
    const Vec3 a = at(i);
    const Vec3 b = at(i + 1);
    add_styled(quads,
               {{{a, {-radius_m, 0}}, {a, {radius_m, 0}}, {b, {radius_m, 0}}, {b, {-radius_m, 0}}}},
               normalize(b - a), skin_of(finishing));
  }
}

Quads quads_of(const Mesh& mesh) {
  Quads quads;
  const std::vector<uint32_t>& indices = mesh.indices;
  for (size_t i = 0; i < indices.size(); i += 3) {
    std::array numbers{indices[i], indices[i + 1], indices[i + 2], indices[i + 2]};
    if (i + 3 < indices.size() && indices[i + 3] == numbers[0] && indices[i + 4] == numbers[2]) {
      numbers[3] = indices[i + 5];
      i += 3;
    }
    std::array<Corner, 4> corners;
    for (size_t k = 0; k < 4; ++k) {
      const Vertex& vertex = mesh.vertices[numbers[k]];
      corners[k] = {vertex.position, vertex.uv, ratio(vertex.skin.openness, 255)};
    }
    Quad& quad = add_styled(quads, corners, up_axis, mesh.vertices[numbers[0]].skin);
    for (size_t k = 0; k < 4; ++k) {
      quad.corners[k].w = packed_normal(mesh.vertices[numbers[k]].normal);
    }
  }
  return quads;
}

}  // namespace lowbeam
