#include "mesh/city/kit.hpp"

#include "mesh/city/kit_meshes.hpp"
#include "world/site.hpp"

namespace lowbeam {
namespace {

Skin plain(Vec3 colour) { return skin_of(Finish::Paint, colour); }

Skin tinted(float shade, Finish finish = Finish::Paint, float glow = 0) {
  Skin skin = skin_of(finish, Vec3{shade}, glow);
  skin.detail = 1;
  return skin;
}

Skin iron() { return plain({0.05f, 0.048f, 0.055f}); }

void box(Mesh& mesh, Vec3 low, Vec3 high, Skin skin) {
  add_box(mesh, {(low + high) / 2.0f}, (high - low) / 2.0f, skin);
}

// Too thin to need a thickness, as a rail or a cloth is, and seen from both sides.
void leaf(Mesh& mesh, std::span<const Vec3> corners, Skin skin) {
  const size_t first = mesh.indices.size();
  add_face(mesh, {}, corners, skin);
  add_backs(mesh, first);
}

// The parallelogram on two edges from a corner.
void sheet(Mesh& mesh, Vec3 corner, Vec3 a, Vec3 b, Skin skin) {
  leaf(mesh, std::array{corner, corner + a, corner + a + b, corner + b}, skin);
}

// Three-sided and open at the ends, which is all that a thin bar needs.
void bar(Mesh& mesh, Vec3 from, Vec3 to, float radius_m, Skin skin) {
  const Vec3 along = normalize(to - from);
  const Vec3 u = normalize(cross(along, std::abs(along.y) > 0.9f ? forward_axis : up_axis));
  const Vec3 v = cross(along, u);
  const std::array outs{u, v * 0.866f - u * 0.5f, v * -0.866f - u * 0.5f};
  add_grid(mesh, 3, 1, [&](int side, int end) {
    return Vertex{(end == 0 ? from : to) + outs[side % 3] * radius_m, outs[side % 3], {}, skin};
  });
}

void railing(Mesh& mesh, Vec3 from, Vec3 to, int posts, float height_m, Skin skin) {
  const Vec3 rise = up_axis * height_m;
  const Vec3 width = normalize(to - from) * 0.035f;
  bar(mesh, from + rise, to + rise, 0.035f, skin);
  for (int i = 0; i <= posts; ++i) sheet(mesh, mix(from, to, ratio(i, posts)), width, rise, skin);
}

// Round the three open sides of a platform.
void fence(Mesh& mesh, Vec2 corner, int posts, float height_m, Skin skin) {
  railing(mesh, {-corner.x, 0, corner.y}, {corner.x, 0, corner.y}, posts, height_m, skin);
  for (const float x : {-corner.x, corner.x}) {
    railing(mesh, {x, 0, 0}, {x, 0, corner.y}, 3, height_m, skin);
  }
}

// An outline of (y, z), drawn out a metre along x.
void moulding(Mesh& mesh, std::span<const Vec2> outline, Skin skin) {
  for (size_t i = 1; i < outline.size(); ++i) {
    sheet(mesh, {-0.5f, outline[i - 1]}, left_axis, {0, outline[i] - outline[i - 1]}, skin);
  }
}

void turned(Mesh& mesh, Vec3 place, std::initializer_list<Vec2> profile, int sides, Skin skin) {
  for (size_t i = 1; i < profile.size(); ++i) {
    add_lathe(mesh, {place}, std::span(profile).subspan(i - 1, 2), sides, skin);
  }
}

void block(Mesh& mesh) { box(mesh, {-0.5f, 0, 0}, {0.5f, 1, 1}, tinted(1, Finish::Concrete)); }

void cornice(Mesh& mesh) {
  constexpr std::array<Vec2, 7> outline{{{-0.75f, 0},
                                         {-0.7f, 0.12f},
                                         {-0.42f, 0.14f},
                                         {-0.2f, 0.42f},
                                         {-0.18f, 0.55f},
                                         {0.05f, 0.55f},
                                         {0.12f, 0}}};
  moulding(mesh, outline, tinted(1, Finish::Concrete));
  for (const float x : {-0.5f, 0.5f}) {
    leaf(mesh,
         std::array<Vec3, 4>{{{x, outline[0]}, {x, outline[4]}, {x, outline[5]}, {x, outline[6]}}},
         tinted(0.8f));
  }
}

void pipe(Mesh& mesh) { turned(mesh, {0, 0, 0.12f}, {{0.075f, 0}, {0.075f, 1}}, 5, tinted(1)); }

void air_conditioner(Mesh& mesh) {
  box(mesh, {-0.42f, 0, 0.06f}, {0.42f, 0.58f, 0.44f}, tinted(1));
  const auto disc = [&](float radius_m, float z_m, int sides, float shade) {
    std::vector<Vec3> rim;
    rim.reserve(sides);
    for (int i = 0; i < sides; ++i) {
      rim.emplace_back(Vec2{-0.12f, 0.29f} + direction_of(ratio(-2 * i, sides) * pi) * radius_m,
                       z_m);
    }
    add_face(mesh, {}, rim, tinted(shade));
  };
  disc(0.23f, 0.45f, 12, 0.1f);
  disc(0.07f, 0.47f, 6, 0.7f);
  for (const float y : {0.17f, 0.28f, 0.39f}) {
    sheet(mesh, {-0.34f, y, 0.46f}, left_axis * 0.44f, up_axis * 0.02f, tinted(0.7f));
  }
  for (const float x : {-0.34f, 0.34f}) {
    leaf(mesh, std::array<Vec3, 3>{{{x, 0, 0}, {x, -0.26f, 0}, {x, 0, 0.42f}}}, iron());
  }
}

void fire_escape(Mesh& mesh) {
  constexpr int steps = 8;
  const Skin steel = tinted(1);
  box(mesh, {-1.5f, -0.09f, 0}, {1.5f, 0, 1.15f}, steel);
  fence(mesh, {1.5f, 1.15f}, 9, 1, steel);
  const Vec3 foot{-1.05f, 0, 0.5f};
  const Vec3 climb{2.1f, 3, 0};
  for (const float z : {0.0f, 0.55f}) {
    sheet(mesh, foot + forward_axis * z, left_axis * 0.2f, climb, steel);
  }
  bar(mesh, foot + Vec3{0, 0.9f, 0.55f}, foot + climb + Vec3{0, 0.7f, 0.55f}, 0.03f, steel);
  for (int i = 1; i < steps; ++i) {
    sheet(mesh, foot + climb * ratio(i, steps), forward_axis * 0.55f, left_axis * 0.24f, steel);
  }
  for (const float x : {-1.4f, 1.4f}) bar(mesh, {x, -0.8f, 0}, {x, -0.05f, 1}, 0.035f, steel);
}

void balcony(Mesh& mesh) {
  box(mesh, {-1.15f, -0.14f, 0}, {1.15f, 0, 1}, tinted(1, Finish::Concrete));
  box(mesh, {-1.12f, 0.1f, 0.94f}, {1.12f, 0.72f, 1}, tinted(0.75f, Finish::Concrete));
  fence(mesh, {1.12f, 0.97f}, 3, 1, iron());
}

void laundry(Mesh& mesh) {
  constexpr std::array<Vec3, 4> cloths{
      {{0.6f, 0.6f, 0.56f}, {0.08f, 0.16f, 0.36f}, {0.5f, 0.42f, 0.3f}, {0.4f, 0.06f, 0.07f}}};
  bar(mesh, {0, 0, 0}, {0, 0.1f, 2}, 0.025f, iron());
  for (size_t i = 0; i < cloths.size(); ++i) {
    const float z = 0.3f + 0.42f * static_cast<float>(i);
    sheet(mesh, {0, z * 0.05f, z}, {0, 0.02f, 0.36f}, {0.05f, i % 2 == 0 ? -0.55f : -0.85f, 0},
          i == 2 ? tinted(1) : plain(cloths[i]));
  }
}

void cage(Mesh& mesh) {
  box(mesh, {-0.55f, -0.06f, 0}, {0.55f, 0, 0.5f}, tinted(0.5f));
  fence(mesh, {0.55f, 0.5f}, 6, 1, tinted(0.4f));
  sheet(mesh, {-0.62f, 1, 0.72f}, left_axis * 1.24f, {0, 0.2f, -0.72f}, tinted(1));
}

void shutters(Mesh& mesh) {
  for (const float side : {-1.0f, 1.0f}) {
    sheet(mesh, {side * 0.5f, 0, 0.03f}, {side * 0.42f, 0, 0.14f}, up_axis,
          tinted(1, Finish::Boards));
  }
  box(mesh, {-0.6f, -0.08f, 0}, {0.6f, 0, 0.2f}, plain({0.3f, 0.28f, 0.25f}));
}

// The shop's light shines through the cloth.
void awning(Mesh& mesh) {
  constexpr int stripes = 11;
  for (int i = 0; i < stripes; ++i) {
    const Skin cloth =
        i % 2 == 0 ? tinted(1, Finish::Paint, 0.2f) : tinted(0.35f, Finish::Paint, 0.2f);
    const Vec3 hem{ratio(i, stripes) - 0.5f, 0.2f, 1.4f};
    sheet(mesh, hem, left_axis / float{stripes}, {0, 0.55f, -1.4f}, cloth);
    sheet(mesh, hem, left_axis / float{stripes}, up_axis * -0.2f, cloth);
  }
  for (const float x : {-0.5f, 0.5f}) {
    leaf(mesh, std::array<Vec3, 3>{{{x, 0.2f, 0}, {x, 0.2f, 1.4f}, {x, 0.75f, 0}}},
         tinted(0.6f, Finish::Paint, 0.2f));
  }
}

// A ribbon on edge, as it is seen from along the street.
void cable(Mesh& mesh) {
  constexpr int lengths = 10;
  add_grid(mesh, lengths, 1, [](int i, int row) {
    const float t = ratio(i, lengths);
    return Vertex{{0, 4 * t * (t - 1) + 0.05f * static_cast<float>(row), t},
                  -left_axis,
                  {},
                  plain(Vec3{0.015f})};
  });
  add_backs(mesh, 0);
}

void lantern(Mesh& mesh) {
  constexpr std::array<Vec2, 6> paper{{{0.07f, -0.44f},
                                       {0.16f, -0.395f},
                                       {0.205f, -0.315f},
                                       {0.205f, -0.225f},
                                       {0.16f, -0.145f},
                                       {0.07f, -0.1f}}};
  add_lathe(mesh, {}, paper, 10, tinted(1, Finish::Glow, 1.5f));
  bar(mesh, {0, -0.12f, 0}, {0, 0.02f, 0}, 0.06f, iron());
  bar(mesh, {0, -0.62f, 0}, {0, -0.42f, 0}, 0.035f, iron());
}

void water_tank(Mesh& mesh) {
  turned(mesh, {}, {{0, 2.2f}, {1.5f, 2.2f}, {1.4f, 5}}, 10, tinted(1, Finish::Boards));
  turned(mesh, {}, {{1.3f, 4.95f}, {1.6f, 4.95f}, {0, 6}}, 10, iron());
  Vec2 foot{1, 1};
  for (int i = 0; i < 4; ++i, foot = left_of(foot)) {
    bar(mesh, at_height(foot * 1.15f, 0), at_height(foot, 2.2f), 0.09f, iron());
    bar(mesh, at_height(foot * 1.15f, 0), at_height(left_of(foot), 2.2f), 0.05f, iron());
  }
}

void roof_plant(Mesh& mesh) {
  box(mesh, {-1.4f, 0, -0.8f}, {1.4f, 1.6f, 0.8f}, tinted(1, Finish::Boards));
  for (const float x : {-0.7f, 0.7f}) {
    turned(mesh, {x, 1.6f, 0}, {{0.5f, 0}, {0.5f, 0.3f}, {0, 0.3f}}, 7, iron());
  }
  box(mesh, {1.4f, 0.3f, -0.3f}, {2.6f, 0.9f, 0.3f}, tinted(0.7f));
}

void aerial(Mesh& mesh) {
  bar(mesh, {0, 0, 0}, {0, 6, 0}, 0.06f, iron());
  for (const float y : {4.2f, 4.9f, 5.6f}) {
    bar(mesh, {y * 0.2f - 1.7f, y, 0}, {1.7f - y * 0.2f, y, 0}, 0.035f, iron());
  }
  const size_t dish = mesh.indices.size();
  add_lathe(mesh, {{0, 2.6f, 0.1f}, turn_about(left_axis, 1.1f)},
            std::array<Vec2, 2>{{{0, 0}, {0.55f, 0.2f}}}, 8, tinted(1));
  add_backs(mesh, dish);
}

void hoarding(Mesh& mesh) {
  constexpr int bays = 4;
  for (int i = 0; i <= bays; ++i) {
    const float x = ratio(i, bays) - 0.5f;
    sheet(mesh, {x, 0, -0.05f}, left_axis * 0.012f, up_axis, iron());
    sheet(mesh, {x, 0, -1}, forward_axis * 0.07f, {0, 0.9f, 0.9f}, iron());
    if (i < bays) sheet(mesh, {x, 0, -0.05f}, left_axis * 0.01f, {1.0f / bays, 0.35f, 0}, iron());
  }
  for (const float y : {0.35f, 0.66f, 0.97f}) {
    sheet(mesh, {-0.5f, y, -0.05f}, left_axis, up_axis * 0.025f, iron());
  }
}

void pitched_roof(Mesh& mesh) {
  constexpr std::array<Vec2, 5> outline{
      {{0, 0.5f}, {0.68f, 0.33f}, {1, 0}, {0.68f, -0.33f}, {0, -0.5f}}};
  moulding(mesh, outline, tinted(1, Finish::Shingles));
  for (const float x : {-0.5f, 0.5f}) {
    std::array<Vec3, outline.size()> gable{};
    std::ranges::transform(outline, gable.begin(), [x](Vec2 point) { return Vec3{x, point}; });
    leaf(mesh, gable, tinted(1, Finish::Brick));
  }
}

void steeple(Mesh& mesh) {
  Vec2 corner{0.5f, 0.5f};
  for (int i = 0; i < 4; ++i, corner = left_of(corner)) {
    const Vec2 next = left_of(corner);
    const Vec3 waist = at_height(corner * 0.45f, 0.28f);
    const Vec3 next_waist = at_height(next * 0.45f, 0.28f);
    leaf(mesh, std::array{at_height(corner, 0), at_height(next, 0), next_waist, waist}, tinted(1));
    leaf(mesh, std::array{waist, next_waist, up_axis}, tinted(1));
  }
}

void drum(Mesh& mesh) {
  turned(mesh, {}, {{0, 0}, {0.5f, 0}, {0.5f, 0.97f}, {0, 1}}, 14, tinted(1, Finish::Concrete));
}

}  // namespace

Mesh make_piece(KitPiece piece) {
  constexpr std::array<void (*)(Mesh&), kit_piece_count> makers{
      block,  cornice,  pipe,         air_conditioner, fire_escape, balcony,    laundry,
      cage,   shutters, awning,       cable,           lantern,     water_tank, roof_plant,
      aerial, hoarding, pitched_roof, steeple,         drum};
  Mesh mesh;
  makers[static_cast<size_t>(piece)](mesh);
  return mesh;
}

}  // namespace lowbeam
