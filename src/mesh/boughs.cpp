#include "mesh/boughs.hpp"

namespace lowbeam {

void add_frond(Mesh& mesh, const Frond& frond) {
  const Vec2 out = direction_of(frond.yaw);
  const float shortening = 1 / std::sqrt(1 + square(frond.rise - frond.droop));
  const uint32_t first = mesh.next_index();
  add_grid(mesh, 2, frond.segments, [&](int column, int row) {
    const float t = ratio(row, frond.segments);
    const float side = static_cast<float>(column - 1) * mix(1.0f, 0.4f, t * t);
    const Vec3 spine =
        at_height(out, frond.rise - frond.droop * t) * (t * frond.length_m * shortening);
    const Vec3 rib =
        at_height(left_of(out) * -side, -std::abs(side) * frond.fold) * (frond.width_m / 2);
    Skin skin = skin_of(frond.leaf, frond.colour * (0.7f + 0.5f * t));
    skin.openness = to_byte(0.35f + 0.65f * t);
    skin.strength = to_byte(mix(frond.root_sway, frond.tip_sway, t));
    return Vertex{frond.root + spine + rib, up_axis, {0.5f + side / 2, t}, skin};
  });
  smooth_normals(mesh, first);
}

void add_spray(Mesh& mesh, Leaf leaf, Vec3 root, Vec3 reach, int cards, Vec3 colour, float sway) {
  for (int card = 0; card < cards; ++card) {
    const Quat turn = facing(reach) * turn_about(forward_axis, pi * ratio(card, cards) + 0.4f);
    add_grid(mesh, 1, 1, [&](int column, int row) {
      // A kite round the fan that is painted on it, since even an empty texel costs a depth test.
      const std::array<Vec2, 4> kite{
          {{0.5f, 0.03f}, {1.02f, 0.52f}, {-0.02f, 0.52f}, {0.5f, 1.08f}}};
      const Vec2 uv = kite[row * 2 + column];
      Skin skin = skin_of(leaf, colour * (0.7f + 0.5f * uv.y));
      skin.openness = to_byte(0.45f + 0.55f * uv.y);
      skin.strength = to_byte(sway * (0.6f + 0.4f * uv.y));
      const Vec3 offset = turn * Vec3{uv.x - 0.5f, 0, uv.y} * length(reach);
      return Vertex{root + offset, turn * up_axis, uv, skin};
    });
  }
}

void add_limb(Mesh& mesh, Vec3 root, Vec3 reach, float curl_m, float radius_m, Skin skin) {
  constexpr int sides = 3;
  constexpr int segments = 2;
  const Quat along = facing(reach);
  add_grid(mesh, sides, segments, [&](int side, int row) {
    const float t = ratio(row, segments);
    const Vec3 out = along * turn_about(forward_axis, 2 * pi * ratio(side, sides)) * left_axis;
    const Vec3 spine = root + reach * t + up_axis * (curl_m * (t * t - t));
    return Vertex{
        spine + out * (radius_m * (1.15f - t)), out, {ratio(side, 8), t * length(reach)}, skin};
  });
}

}  // namespace lowbeam
