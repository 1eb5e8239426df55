#include "mesh/car/wheel.hpp"

#include "mesh/car/skins.hpp"

namespace lowbeam::coachwork {
namespace {

struct Spokes {
  int count;
  Vec2 half_width_m;  // at the hub and at the rim
  Vec2 fork_rad;      // the same; each spoke is a pair where this is not zero
  float twist_rad;
  float hub_share;  // of the rim's radius
};

// By Rim.
constexpr std::array<Spokes, 6> spoke_patterns{{{5, {0.013f, 0.008f}, {0.2f, 0.17f}, 0, 0.27f},
                                                {5, {0.026f, 0.027f}, {0, 0}, 0, 0.3f},
                                                {6, {0.024f, 0.022f}, {0, 0}, 0, 0.36f},
                                                {8, {0.007f, 0.006f}, {0.05f, 0.19f}, 0, 0.28f},
                                                {10, {0.012f, 0.03f}, {0, 0}, 0.3f, 0.34f},
                                                {10, {0.02f, 0.04f}, {0, 0}, 0, 0.68f}}};

// Turns a profile of (radius, x) about the axle.
void add_turned(Mesh& mesh, std::initializer_list<Vec2> profile, int sides, Skin skin) {
  add_lathe(mesh, {.rotation = turn_about(forward_axis, -pi / 2)}, profile, sides, skin);
}

// A blade from the hub to the rim, dished so that its middle stands proudest.
void add_spoke(Mesh& mesh, const Spokes& spokes, Vec2 angles, Vec2 rim, Skin skin) {
  const std::array<Vec2, 4> section{{{-1.25f, -0.03f}, {-0.8f, 0}, {0.8f, 0}, {1.25f, -0.03f}}};
  const std::array<float, 3> depth{-0.03f, -0.008f, -0.01f};
  add_grid(mesh, 3, 2, [&](int corner, int row) {
    const float t = ratio(row, 2);
    const float side = section[corner].x;
    const Vec3 point{rim.y + depth[row] + section[corner].y, mix(0.04f, rim.x, t),
                     -side * mix(spokes.half_width_m.x, spokes.half_width_m.y, t)};
    const Vec3 normal = normalize(std::abs(side) > 1 ? Vec3{0, 0, -side}
                                                     : Vec3{1, 0.15f * (t - 0.6f), -0.3f * side});
    const Quat turn = turn_about(left_axis, mix(angles.x, angles.y, t));
    return Vertex{turn * point, turn * normal, {}, skin};
  });
}

}  // namespace

Mesh make_wheel(const CarShape& shape, const Trim& trim) {
  constexpr int sides = 32;
  const Spokes& spokes = spoke_patterns[static_cast<size_t>(trim.rim)];
  const float tread = shape.wheel_radius_m;
  const float rim = tread * trim.rim_share;
  const float hub = rim * spokes.hub_share;
  const float face = shape.tyre_width_m / 2;
  const Skin alloy = skin_of(CarFinish::Metal, trim.rim_colour);

  Mesh mesh;
  add_turned(mesh, {{rim - 0.02f, -face}, {tread - 0.025f, -face}, {tread - 0.003f, 0.03f - face}},
             sides, skins::rubber);
  const uint32_t first_of_tread = mesh.next_index();
  add_turned(mesh, {{tread - 0.003f, 0.03f - face}, {tread, 0}, {tread - 0.003f, face - 0.03f}},
             sides, skin_of(CarFinish::Tread, Vec3{0.03f}));
  for (Vertex& vertex : std::span(mesh.vertices).subspan(first_of_tread)) {
    vertex.uv = {0, vertex.uv.y * 0.6f};
  }
  add_turned(mesh,
             {{tread - 0.003f, face - 0.03f},
              {tread - 0.02f, face - 0.004f},
              {mix(tread, rim, 0.55f), face + 0.005f},
              {rim, face - 0.01f}},
             sides, skins::rubber);
  add_turned(mesh,
             {{rim + 0.004f, face - 0.012f}, {rim - 0.004f, face}, {rim - 0.018f, face - 0.022f}},
             sides, alloy);
  add_turned(mesh, {{rim - 0.014f, face - 0.02f}, {rim - 0.02f, -face}}, sides / 2,
             skins::shaded(skin_of(CarFinish::Metal, trim.rim_colour * 0.15f), 0.3f));
  add_turned(mesh, {{hub + 0.01f, face - 0.06f}, {hub, face - 0.02f}, {0.034f, face - 0.02f}},
             sides / 2, alloy);
  add_turned(mesh, {{0.034f, face - 0.02f}, {0, face - 0.012f}}, sides / 2, skins::gloss);
  for (int i = 0; i < spokes.count; ++i) {
    const Vec2 angles = 2 * pi * ratio(i, spokes.count) + Vec2{0, spokes.twist_rad};
    add_spoke(mesh, spokes, angles + spokes.fork_rad, {rim - 0.012f, face}, alloy);
    if (spokes.fork_rad.y > 0) {
      add_spoke(mesh, spokes, angles - spokes.fork_rad, {rim - 0.012f, face}, alloy);
    }
  }
  return mesh;
}

Mesh make_hub(const CarShape& shape, const Trim& trim) {
  constexpr int sides = 20;
  const float disc = shape.wheel_radius_m * trim.rim_share * 0.74f;
  const float face = shape.tyre_width_m / 2 - 0.085f;
  const Skin iron = skins::shaded(skin_of(CarFinish::Metal, Vec3{0.22f}), 0.6f);
  Mesh mesh;
  add_turned(mesh, {{disc, face - 0.025f}, {disc, face}}, sides, iron);
  add_turned(mesh, {{disc, face}, {0.08f, face}}, sides, iron);
  add_turned(mesh, {{0.08f, face}, {0.07f, face + 0.03f}, {0, face + 0.03f}}, sides / 2,
             skins::plastic);
  add_turned(mesh, {{0.035f, -0.35f}, {0.05f, face}}, 6, skins::plastic);
  const bool is_sporting = trim.rim_share > 0.73f;
  const Skin calliper = is_sporting ? skin_of(CarFinish::Gloss, {0.5f, 0.02f, 0.01f}) : iron;
  for (const float angle : {-1.0f, -1.3f, -1.6f}) {
    const Quat turn = turn_about(left_axis, angle);
    add_box(mesh, {turn * Vec3{face, disc * 0.9f, 0}, turn}, {0.024f, 0.032f, 0.03f}, calliper);
  }
  return mesh;
}

Mesh make_plain_wheel(const CarShape& shape, const Trim& trim, bool is_near) {
  const int sides = is_near ? 18 : 9;
  const float tread = shape.wheel_radius_m;
  const float rim = tread * trim.rim_share;
  const float face = shape.tyre_width_m / 2;
  const Skin alloy = skin_of(CarFinish::Metal, trim.rim_colour * (is_near ? 1 : 0.5f));
  Mesh mesh;
  const auto add_disc = [&](float radius_m, float x, Skin skin) {
    std::vector<Vec3> corners;
    for (int i = 0; i < sides; ++i) {
      const Vec2 out = direction_of(2 * pi * ratio(i, sides)) * radius_m;
      corners.emplace_back(x, -out.x, out.y);
    }
    add_face(mesh, {}, corners, skin);
  };
  add_turned(mesh, {{tread, -face}, {tread, face}}, sides, skins::rubber);
  const float proud_m = is_near ? 0 : 0.015f;  // a far body has no arch to show it through
  add_disc(tread, face + proud_m, skins::rubber);
  add_disc(rim, face + 0.004f + 2 * proud_m, alloy);
  const int gaps = is_near ? spoke_patterns[static_cast<size_t>(trim.rim)].count : 0;
  for (int i = 0; i < gaps; ++i) {
    const float half_m = rim * 1.9f / static_cast<float>(gaps);
    const float x = face + 0.008f;
    add_face(mesh, {.rotation = turn_about(left_axis, 2 * pi * ratio(i, gaps))},
             std::array<Vec3, 3>{
                 {{x, rim * 0.22f, 0}, {x, rim * 0.82f, -half_m}, {x, rim * 0.82f, half_m}}},
             skins::shadow);
  }
  return mesh;
}

}  // namespace lowbeam::coachwork
