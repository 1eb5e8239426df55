#include "mesh/props.hpp"

#include "core/noise.hpp"

namespace lowbeam {

// A ball with slices taken off it.
Mesh make_boulder(uint32_t kind, bool is_mossy) {
  constexpr int sides = 16;
  constexpr int rings = 9;
  Random random{scramble(kind + 11)};
  std::array<Vec4, 18> cuts{};
  for (Vec4& cut : cuts) cut = Vec4{normalize(random.in_cube(1)), random.between(0.62f, 0.9f)};
  const Vec3 stretch{random.between(1.05f, 1.25f), random.between(0.8f, 1.0f), 1};

  Mesh mesh;
  add_grid(mesh, sides, rings, [&](int side, int ring) {
    const Vec2 latitude = direction_of(mix(-0.9f, pi / 2, ratio(ring, rings)));
    const Vec3 out = at_height(direction_of(2 * pi * ratio(side, sides)) * latitude.y, latitude.x);
    float radius = 1.05f;
    Vec3 face = out;
    for (const Vec4& cut : cuts) {
      const float facing_cut = dot(out, Vec3{cut});
      if (facing_cut * radius <= cut.w) continue;
      radius = cut.w / facing_cut;
      face = Vec3{cut};
    }
    const Vec3 position = out * radius * stretch + up_axis * 0.18f;
    const float moss = ease(0.35f, 0.9f, face.y + 0.7f * noise(kind, on_map(out) * 2.2f));
    Skin skin = skin_of(Finish::Rock,
                        is_mossy ? mix(Vec3{0.2f, 0.195f, 0.185f}, {0.06f, 0.1f, 0.03f}, moss)
                                 : mix(Vec3{0.25f, 0.21f, 0.16f}, {0.3f, 0.28f, 0.24f}, moss));
    skin.openness = to_byte(mix(0.3f, 1.0f, ease(-0.1f, 0.6f, position.y)));
    const Vec2 uv{position.x + position.z * 0.6f, position.y + position.z * 0.7f};
    return Vertex{position, normalize(face * 2.0f + out), uv, skin};
  });
  return mesh;
}

Mesh make_reflector_post() {
  Mesh mesh;
  add_box(mesh, {{0, 0.4f, 0}}, {0.055f, 0.62f, 0.025f}, skin_of(Finish::Paint, Vec3{0.42f}));
  const Pose band{{0, reflector_height_m, 0}};
  add_box(mesh, band, {0.058f, 0.115f, 0.028f}, skin_of(Finish::Paint, Vec3{0.015f}));
  add_box(mesh, band, {0.028f, 0.075f, 0.032f}, skin_of(Finish::Glow, reflector_colour, 1));
  return mesh;
}

Mesh make_site(const Site& site, float smallest_m2) {
  Mesh mesh;
  uint32_t number = 0;
  for (const Part& part : site.parts) {
    if (4 * part.half_m.x * part.half_m.z < smallest_m2) continue;
    const Pose pose{part.pose.position - site.centre, part.pose.rotation};
    Skin skin = skin_of(part.material.finish, part.material.colour, part.material.glow);
    skin.detail = static_cast<uint8_t>(scramble(++number));
    skin.wakes_at = to_byte(part.wakes_at);
    switch (part.shape) {
      case PartShape::Box:
        add_box(mesh, pose, part.half_m, skin);
        break;
      case PartShape::Column:
        add_cylinder(mesh, pose, part.half_m.x, part.half_m.y, skin);
        break;
      case PartShape::Gable:
        add_gable(mesh, pose, part.half_m, skin);
        break;
    }
  }
  return mesh;
}

}  // namespace lowbeam
