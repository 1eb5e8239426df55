#include "mesh/plants.hpp"

#include "core/noise.hpp"
#include "mesh/boughs.hpp"
#include "mesh/broadleaves.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 needle_green{0.05f, 0.095f, 0.04f};

class TreeBuilder {
 public:
  TreeBuilder(uint32_t kind, Detail detail)
      : kind_(tree_kinds[kind]),
        seed_(scramble(kind + 1)),
        random_{seed_},
        near_(detail == Detail::Near) {}

  TreeMesh build() {
    add_trunk();
    if (kind_.crown == Crown::Pine) add_pine_crown();
    if (kind_.crown == Crown::Spruce) add_spruce_crown();
    add_dead_branches();
    return std::move(tree_);
  }

 private:
  // Straight where a car can reach it, since its collider is.
  Vec3 spine(float y) const {
    const float wander_m = kind_.crown == Crown::Spruce ? 0.12f : 0.55f;
    const Vec2 offset{noise(seed_, {y / 9, 0.5f}), noise(seed_, {y / 9, 7.5f})};
    return at_height(offset * (wander_m * ease(1.5f, 10, y)), y);
  }

  float radius(float y) const {
    const float share = ramp(0.5f, kind_.height_m, y);
    const float tip = kind_.crown == Crown::Dead ? 0.25f : 0.04f;
    return kind_.radius_m * mix(1.0f, tip, share * (0.65f + 0.35f * share));
  }

  Skin bark(float y) const {
    Vec3 colour{0.13f, 0.1f, 0.08f};
    if (kind_.crown == Crown::Pine) {
      colour = mix(Vec3{0.13f, 0.1f, 0.075f}, {0.19f, 0.11f, 0.06f}, ease(2, 9, y));
    }
    if (kind_.crown == Crown::Dead) colour = {0.24f, 0.22f, 0.19f};
    Skin skin =
        skin_of(Finish::Bark, mix(colour, {0.04f, 0.07f, 0.025f}, 0.75f * ease(1.3f, 0, y)));
    skin.openness = to_byte(mix(0.45f, 0.9f, ease(-0.2f, 2, y)) * mix(1.0f, 0.5f, ease(6, 16, y)));
    return skin;
  }

  static float sway(float y) { return square(y / 26) * 0.7f; }

  void add_trunk() {
    std::vector<float> heights{-0.7f, 0.5f};
    if (near_) heights = {-0.7f, 0.0f, 0.22f, 0.55f, 1.4f};
    for (int i = 1; i <= 5; ++i) heights.push_back(kind_.height_m * ratio(i, 5));
    const int sides = near_ ? 12 : 6;
    const float wraps =
        std::max(1.0f, std::round(2 * pi * kind_.radius_m));  // so the bark has no seam
    add_grid(tree_.wood, sides, static_cast<int>(heights.size()) - 1, [&](int side, int row) {
      const float y = heights[row];
      const Vec2 out = direction_of(2 * pi * ratio(side, sides));
      const float flare = square(ramp(0.6f, -0.1f, y)) * (0.5f + 0.55f * noise(seed_, out * 2.3f));
      return Vertex{spine(y) + at_height(out, 0) * (radius(y) * (1 + flare)),
                    normalize(at_height(out, flare * 0.7f)),
                    {wraps * ratio(side, sides), y},
                    bark(y)};
    });
  }

  void add_dead_branches() {
    const bool dead = kind_.crown == Crown::Dead;
    const float top_m = kind_.height_m * (dead ? 0.97f : kind_.crown_start + 0.05f);
    const int count = dead ? 26 : 15;
    for (int i = 0; i < count; ++i) {
      const float y =
          mix(2.2f, top_m, (static_cast<float>(i) + random_.unit()) / static_cast<float>(count));
      const float length_m = radius(y) + (0.25f + 1.7f * square(random_.unit())) * (0.6f + y / 9);
      const Vec3 reach = at_height(direction_of(golden_angle * static_cast<float>(i)),
                                   random_.between(-0.3f, 0.25f));
      const float curl_m = random_.spread(0.3f) * length_m;
      if (near_ || length_m > 1.7f) {
        add_limb(tree_.wood, spine(y), reach * length_m, curl_m, 0.04f, bark(1.5f));
      }
    }
  }

  void add_pine_crown() {
    constexpr int limbs = 24;
    for (int i = 0; i < limbs; ++i) {
      const float t = ratio(i, limbs - 1);
      const float y =
          kind_.height_m * mix(kind_.crown_start, 0.97f, std::sqrt(t) * 0.5f + t * 0.5f);
      const float length_m =
          kind_.height_m * 0.17f * (1.05f - 0.85f * t * t) * random_.between(0.55f, 1.1f);
      const float yaw = golden_angle * static_cast<float>(i);
      const Vec3 reach = at_height(direction_of(yaw), mix(-0.1f, 0.7f, t)) * length_m;
      add_limb(tree_.wood, spine(y), reach, length_m * 0.5f, 0.07f, bark(y));
      for (const float along : {0.42f, 0.6f, 0.85f}) {
        const Vec2 out = direction_of(yaw + random_.spread(1.3f - along));
        const Vec3 spray = normalize(at_height(out, random_.between(0.05f, 0.5f)));
        const Vec3 root =
            spine(y) + reach * along + up_axis * (length_m * 0.5f * (along * along - along));
        const float size_m = random_.between(1.7f, 2.5f);
        add_spray(tree_.needles, Leaf::PineTuft, root, spray * size_m,
                  near_ || along > 0.7f ? 2 : 1, needle_green * random_.between(0.75f, 1.25f),
                  sway(y) + 0.15f);
      }
    }
  }

  void add_spruce_crown() {
    const int boughs = static_cast<int>(kind_.height_m * 3.2f + 18);
    for (int i = 0; i < boughs; ++i) {
      const float t = ratio(i, boughs - 1);
      const float y = kind_.height_m * mix(kind_.crown_start, 0.975f, t);
      const float outline = mix(0.75f, 1.0f, ease(0, 0.15f, t)) * (1.07f - t);
      const float length_m =
          (1.2f + kind_.height_m * 0.14f) * outline * random_.between(0.7f, 1.15f) + 0.3f;
      const Frond bough{.leaf = Leaf::SpruceBough,
                        .root = spine(y),
                        .yaw = golden_angle * static_cast<float>(i) + random_.spread(0.4f),
                        .length_m = length_m,
                        .width_m = length_m * 0.6f + 0.45f,
                        .rise = mix(-0.75f, 0.35f, t * t) + random_.spread(0.12f),
                        .droop = -0.32f,
                        .fold = 0.85f,
                        .colour = needle_green * random_.between(0.65f, 1.1f),
                        .root_sway = sway(y) * 0.3f,
                        .tip_sway = sway(y) + 0.2f,
                        .segments = 2};
      if (near_ || i % 3 != 1) add_frond(tree_.needles, bough);
    }
    add_spray(tree_.needles, Leaf::SpruceBough, spine(kind_.height_m - 0.9f), {0, 1.5f, 0.01f}, 2,
              needle_green, sway(kind_.height_m));
  }

  const TreeKind& kind_;
  uint32_t seed_;
  Random random_;
  bool near_;
  TreeMesh tree_;
};

Mesh make_fern() {
  Mesh mesh;
  Random random{1};
  for (int i = 0; i < 9; ++i) {
    add_frond(mesh, {.leaf = Leaf::FernFrond,
                     .root = {0, -0.03f, 0},
                     .yaw = golden_angle * static_cast<float>(i),
                     .length_m = random.between(0.85f, 1.25f),
                     .width_m = 0.42f,
                     .rise = random.between(1.5f, 2.9f),
                     .droop = random.between(1.1f, 1.6f),
                     .fold = 0.3f,
                     .colour = Vec3{0.11f, 0.2f, 0.04f} * random.between(0.7f, 1.2f),
                     .segments = 3});
  }
  return mesh;
}

Mesh make_shrub() {
  Mesh mesh;
  Random random{2};
  for (int i = 0; i < 9; ++i) {
    const Vec2 out = direction_of(golden_angle * static_cast<float>(i));
    const Vec3 reach = normalize(at_height(out, random.between(0.5f, 3.0f)));
    const float size_m = random.between(0.8f, 1.3f);
    add_spray(mesh, Leaf::LeafySprig, at_height(out * 0.15f, -0.05f), reach * size_m, 2,
              Vec3{0.11f, 0.16f, 0.04f} * random.between(0.7f, 1.2f), 0.15f);
  }
  return mesh;
}

Mesh make_sapling() {
  constexpr int boughs = 22;
  constexpr float height_m = 1.9f;
  Mesh mesh;
  Random random{3};
  for (int i = 0; i < boughs; ++i) {
    const float t = ratio(i, boughs);
    const float length_m = (1.15f - 0.85f * t) * random.between(0.8f, 1.1f);
    add_frond(mesh, {.leaf = Leaf::SpruceBough,
                     .root = up_axis * mix(0.25f, height_m, t),
                     .yaw = golden_angle * static_cast<float>(i),
                     .length_m = length_m,
                     .width_m = length_m * 0.6f,
                     .rise = mix(-0.2f, 0.6f, t),
                     .droop = 0,
                     .fold = 0.7f,
                     .colour = needle_green * 1.3f,
                     .tip_sway = 0.12f,
                     .segments = 1});
  }
  add_spray(mesh, Leaf::SpruceBough, up_axis * (height_m - 0.35f), {0, 0.75f, 0.01f}, 2,
            needle_green * 1.3f, 0.1f);
  return mesh;
}

}  // namespace

TreeMesh make_tree(uint32_t kind, Detail detail) {
  return kind < forest_tree_kinds ? TreeBuilder(kind, detail).build()
                                  : make_land_tree(kind, detail);
}

Vec3 leaf_colour(uint32_t kind) {
  constexpr std::array<Vec3, tree_kinds.size() - forest_tree_kinds> colours{
      {{0.075f, 0.135f, 0.028f},
       {0.125f, 0.16f, 0.08f},
       {0.07f, 0.12f, 0.028f},
       {0.034f, 0.07f, 0.024f},
       {0.085f, 0.15f, 0.03f}}};
  return kind < forest_tree_kinds ? needle_green * 0.8f : colours[kind - forest_tree_kinds];
}

Mesh make_tree_card(uint32_t kind) {
  const TreeKind& tree = tree_kinds[kind];
  // It hugs the trunk and the crown: heights, and half widths as shares of the portrait's.
  const float crown = tree.crown_start * tree.height_m / (tree.height_m + portrait_headroom_m);
  const float widest = kind < forest_tree_kinds ? 0.3f + tree.height_m * 0.028f : 1;
  const std::array<Vec2, 5> outline{{{0, 0.12f},
                                     {crown - 0.11f, 0.16f},
                                     {crown - 0.07f, widest},
                                     {0.72f, widest * (tree.crown == Crown::Spruce ? 0.55f : 1.0f)},
                                     {1, tree.crown == Crown::Spruce ? 0.08f : 0.4f}}};
  Mesh mesh;
  add_grid(mesh, 2, 4, [&](int column, int row) {
    const auto side = static_cast<float>(column - 1);
    const Vec2 uv{0.5f + side * outline[row].y / 2, outline[row].x};
    Skin skin = skin_of(portrait_layer(kind), leaf_colour(kind));
    skin.openness = to_byte(0.6f + 0.2f * uv.y);
    return Vertex{
        {(uv.x - 0.5f) * portrait_width_m, uv.y * (tree.height_m + portrait_headroom_m) - 0.3f, 0},
        normalize(Vec3{side, 0.7f, 0.7f}),
        uv,
        skin};
  });
  return mesh;
}

Mesh make_plant(PlantKind kind) {
  if (kind > PlantKind::Sapling) return make_land_plant(kind);
  if (kind == PlantKind::Fern) return make_fern();
  return kind == PlantKind::Shrub ? make_shrub() : make_sapling();
}

}  // namespace lowbeam
