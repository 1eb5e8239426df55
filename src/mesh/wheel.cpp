#include "mesh/wheel.hpp"

namespace lowbeam {
namespace {

constexpr float rim_share = 0.74f;  // of the tyre's radius

// A blade from the hub to the rim, dished so that its middle stands proudest.
void add_spoke(Mesh& mesh, float hub_angle, float rim_angle, float rim_m, float face_m, Skin skin) {
  const std::array<Vec2, 4> section{
      {{-0.013f, -0.03f}, {-0.008f, 0}, {0.008f, 0}, {0.013f, -0.03f}}};
  const std::array<float, 3> depth{face_m - 0.035f, face_m - 0.006f, face_m - 0.01f};
  const uint32_t first = mesh.next_index();
  add_grid(mesh, 3, 2, [&](int corner, int row) {
    const float t = ratio(row, 2);
    const Vec3 point{depth[row] + section[corner].y, mix(0.04f, rim_m, t),
                     -section[corner].x * (1.5f - 0.6f * t)};
    return Vertex{turn_about(left_axis, mix(hub_angle, rim_angle, t)) * point, left_axis, {}, skin};
  });
  smooth_normals(mesh, first);
}

}  // namespace

Mesh make_wheel(const CarShape& shape) {
  constexpr int sides = 32;
  constexpr int spoke_pairs = 5;
  const Pose axle{.rotation = turn_about(forward_axis, -pi / 2)};  // turns a lathe's y outward
  const float tread = shape.wheel_radius_m;
  const float rim = tread * rim_share;
  const float face = shape.tyre_width_m / 2;
  const Skin alloy = skin_of(CarFinish::Metal, {0.62f, 0.62f, 0.64f});
  const Skin shadowed = skin_of(CarFinish::Matte, Vec3{0.012f});

  Mesh mesh;
  const auto lathe = [&](std::initializer_list<Vec2> profile, Skin skin) {
    add_lathe(mesh, axle, profile, sides, skin);
  };
  lathe({{0, -face},
         {tread - 0.03f, -face},
         {tread - 0.006f, 0.025f - face},
         {tread, 0.06f - face},
         {tread, face - 0.06f},
         {tread - 0.006f, face - 0.025f},
         {tread - 0.025f, face - 0.003f},
         {tread - 0.055f, face + 0.004f},
         {rim, face - 0.01f}},
        skin_of(CarFinish::Matte, Vec3{0.022f}));
  lathe({{rim + 0.004f, face - 0.012f},
         {rim - 0.004f, face},
         {rim - 0.016f, face - 0.01f},
         {rim - 0.02f, face - 0.04f}},
        alloy);
  lathe({{rim - 0.02f, face - 0.04f}, {rim - 0.03f, -0.02f}, {0, -0.02f}}, shadowed);
  lathe({{rim * 0.76f, face - 0.085f}, {0.09f, face - 0.085f}},
        skin_of(CarFinish::Metal, Vec3{0.2f}));
  lathe({{0.09f, face - 0.085f}, {0.065f, face - 0.035f}, {0.035f, face - 0.026f}}, alloy);
  lathe({{0.035f, face - 0.026f}, {0, face - 0.02f}}, skin_of(CarFinish::Gloss, Vec3{0.01f}));
  for (int pair = 0; pair < spoke_pairs; ++pair) {
    const float angle = 2 * pi * ratio(pair, spoke_pairs);
    for (const float side : {-1.0f, 1.0f}) {
      add_spoke(mesh, angle + side * 0.14f, angle + side * 0.19f, rim - 0.012f, face, alloy);
    }
  }
  return mesh;
}

Mesh make_brake_calliper(const CarShape& shape) {
  Mesh mesh;
  const Vec3 seat{shape.tyre_width_m / 2 - 0.08f, shape.wheel_radius_m * rim_share * 0.68f, 0};
  for (const float angle : {-1.0f, -1.3f, -1.6f}) {
    const Quat turn = turn_about(left_axis, angle);
    add_box(mesh, {turn * seat, turn}, {0.022f, 0.032f, 0.032f},
            skin_of(CarFinish::Gloss, {0.5f, 0.02f, 0.01f}));
  }
  return mesh;
}

}  // namespace lowbeam
