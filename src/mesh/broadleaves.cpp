#include "mesh/broadleaves.hpp"

#include "core/noise.hpp"
#include "mesh/boughs.hpp"

namespace lowbeam {
namespace {

// A mass of leaves.
struct Lobe {
  Vec3 centre;
  Vec3 radii_m;
};

struct Foliage {
  Leaf leaf = Leaf::Cluster;
  Vec3 colour;
  float card_m;
  int cards;  // to a lobe
  float sway;
  float stretch = 1;  // of each card, upward
};

// Cards over a lobe's skin. They are lit as part of it and of the `whole` crown, not as flat cards.
void add_lobe(Mesh& mesh, const Lobe& lobe, const Lobe& whole, const Foliage& foliage,
              Random& random) {
  const float tone = random.between(0.8f, 1.2f);
  const float first_yaw = random.spread(pi);
  for (int i = 0; i < foliage.cards; ++i) {
    const float rise = mix(-0.6f, 0.97f, ratio(2 * i + 1, 2 * foliage.cards));
    const Vec3 out = at_height(direction_of(first_yaw + golden_angle * static_cast<float>(i)) *
                                   std::sqrt(1 - square(rise)),
                               rise);
    const Vec3 root = lobe.centre + out * lobe.radii_m * random.between(0.6f, 1);
    const Vec3 toward = out + random.in_cube(0.75f);
    const Quat turn = facing(toward) * turn_about(forward_axis, random.spread(pi));
    const float size_m = foliage.card_m * random.between(0.8f, 1.2f);
    const Vec3 colour = foliage.colour * (tone * random.between(0.85f, 1.15f));
    add_grid(mesh, 1, 1, [&](int column, int row) {
      const Vec2 uv{column, row};
      const Vec3 position = root + turn * Vec3{uv - 0.5f, 0} * Vec3{1, foliage.stretch, 1} * size_m;
      const Vec3 in_crown = (position - whole.centre) / whole.radii_m;
      const Vec3 in_lobe = (position - lobe.centre) / lobe.radii_m;
      const float open =
          saturate(0.3f + 0.4f * length(in_crown) + 0.18f * (in_crown.y + in_lobe.y));
      Skin skin = skin_of(foliage.leaf, colour * mix(0.4f, 1.2f, open));
      skin.openness = to_byte(open);
      skin.strength = to_byte(foliage.sway * (0.6f + 0.4f * uv.y));
      skin.detail = rounded_foliage;
      return Vertex{position, normalize(in_crown + in_lobe * 0.7f + up_axis * 0.3f), uv, skin};
    });
  }
}

class LandTreeBuilder {
 public:
  LandTreeBuilder(uint32_t kind, Detail detail)
      : kind_(tree_kinds[kind]),
        colour_(leaf_colour(kind)),
        random_{scramble(kind + 1)},
        near_(detail == Detail::Near) {}

  TreeMesh build() {
    if (kind_.crown == Crown::Palm) {
      add_palm();
    } else if (kind_.crown == Crown::Cypress) {
      add_cypress();
    } else {
      add_spreading_crown();
    }
    return std::move(tree_);
  }

 private:
  // Straight where a car can reach it, since its collider is.
  Vec3 spine(float y) const {
    return {kind_.crown == Crown::Cypress ? 0 : 0.9f * square(ramp(1.5f, 11, y)), y, 0};
  }

  Skin bark() const {
    return skin_of(Finish::Bark, kind_.crown == Crown::Palm ? Vec3{0.27f, 0.21f, 0.15f}
                                                            : Vec3{0.19f, 0.14f, 0.1f});
  }

  void add_trunk(float top_m, float taper) {
    const std::array heights{-0.9f, 0.1f, 0.55f, mix(0.55f, top_m, 0.4f), mix(0.55f, top_m, 0.7f),
                             top_m};
    const int sides = near_ ? 10 : 5;
    add_grid(tree_.wood, sides, heights.size() - 1, [&](int side, int row) {
      const float y = heights[row];
      const Vec3 out = at_height(direction_of(2 * pi * ratio(side, sides)), 0);
      const float radius_m = kind_.radius_m * mix(1.0f, taper, ramp(0.55f, top_m, y)) *
                             (1 + 0.5f * ramp(0.55f, -0.9f, y));
      // A palm's scars run round it.
      const Vec2 uv{2 * ratio(side, sides), y};
      return Vertex{spine(y) + out * radius_m, out,
                    kind_.crown == Crown::Palm ? Vec2{uv.y * 0.5f, uv.x} : uv, bark()};
    });
  }

  Foliage foliage(Leaf leaf, float card_m, int cards) const {
    return {leaf, colour_, card_m * (near_ ? 1 : 1.35f), near_ ? cards : cards / 2, 0.16f};
  }

  // A dome of lobes on limbs from one fork. A stone pine's is flat, and high up.
  void add_spreading_crown() {
    const bool is_pine = kind_.crown == Crown::Umbrella;
    const float base_m = kind_.height_m * kind_.crown_start;
    const float fork_m = base_m * (is_pine ? 0.8f : 0.95f);
    const float depth_m = kind_.height_m - base_m;
    const float spread_m = std::min(kind_.height_m * 0.47f, 4.7f);
    const Lobe whole{spine(fork_m) + up_axis * (base_m - fork_m + depth_m * 0.4f),
                     {spread_m, depth_m * 0.6f, spread_m}};
    add_trunk(fork_m + 0.3f, 0.72f);
    const int lobes = kind_.height_m > 8 ? 13 : 8;
    for (int i = 0; i < lobes; ++i) {
      Random shape{hash_pair(static_cast<uint32_t>(kind_.height_m), i)};  // the same near and far
      const float rise = mix(is_pine ? 0.0f : -0.35f, 0.98f, ratio(i, lobes - 1));
      const Vec2 out =
          direction_of(golden_angle * static_cast<float>(i)) * std::sqrt(1 - square(rise));
      const float radius_m = spread_m * shape.between(0.3f, 0.43f);
      const Lobe lobe{
          whole.centre + at_height(out, rise) * whole.radii_m * shape.between(0.55f, 0.74f),
          Vec3{1, is_pine ? 0.5f : 0.85f, 1} * radius_m};
      if (near_ || i % 2 == 0) {
        const Vec3 reach = lobe.centre - spine(fork_m);
        add_limb(tree_.wood, spine(fork_m), reach, 0.25f * length(reach), kind_.radius_m * 0.45f,
                 bark());
      }
      Foliage leaves =
          foliage(is_pine ? Leaf::FineCluster : Leaf::Cluster, 0.6f + spread_m * 0.26f, 22);
      leaves.stretch = is_pine ? 0.7f : 1;
      add_lobe(tree_.needles, lobe, whole, leaves, random_);
    }
  }

  void add_cypress() {
    constexpr int lobes = 12;
    add_trunk(kind_.height_m * 0.6f, 0.4f);
    for (int i = 0; i < lobes; ++i) {
      const float t = ratio(i, lobes - 1);
      const float radius_m = 0.1f + 0.85f * ease(-0.35f, 0.25f, t) * (1 - t * t);
      const Lobe lobe{up_axis * mix(1.9f, kind_.height_m - 0.3f, t), {radius_m, 0.8f, radius_m}};
      Foliage leaves = foliage(Leaf::FineCluster, 0.35f + radius_m * 0.8f, 18);
      leaves.stretch = 1.9f;
      leaves.sway = 0.2f * t * t;
      add_lobe(tree_.needles, lobe, {lobe.centre, {radius_m, 9, radius_m}}, leaves, random_);
    }
  }

  // The youngest fronds stand up, and the oldest hang brown.
  void add_palm() {
    const float top_m = kind_.height_m * kind_.crown_start;
    const int fronds = near_ ? 38 : 24;
    add_trunk(top_m + 0.2f, 0.75f);
    for (int i = 0; i < fronds; ++i) {
      const float age = ratio(i, fronds - 1);
      const float rise = mix(2.6f, -0.5f, std::sqrt(age));
      const Vec3 colour =
          mix(colour_ * random_.between(0.8f, 1.25f), {0.2f, 0.14f, 0.05f}, ease(0.86f, 1, age));
      add_frond(tree_.needles,
                {.leaf = Leaf::PalmFrond,
                 .root = spine(top_m) + up_axis * (0.3f - 0.6f * age),
                 .yaw = golden_angle * static_cast<float>(i),
                 .length_m = mix(2.7f, 3.9f, ease(0, 0.3f, age)) * random_.between(0.85f, 1.1f),
                 .width_m = near_ ? 1.1f : 1.3f,
                 .rise = rise,
                 .droop = 0.65f + 0.3f * std::max(rise, 0.0f),
                 .fold = 0.55f,
                 .colour = colour,
                 .tip_sway = 0.45f,
                 .segments = near_ ? 4 : 3});
    }
  }

  const TreeKind& kind_;
  Vec3 colour_;
  Random random_;
  bool near_;
  TreeMesh tree_;
};

Mesh make_bush(float radius_m, Vec3 green, Vec3 blossom) {
  Mesh mesh;
  Random random{static_cast<uint32_t>(radius_m * 100)};
  const Lobe whole{up_axis * (radius_m * 0.45f), Vec3{radius_m}};
  for (int i = 0; i < 3; ++i) {
    const Vec2 out = direction_of(golden_angle * static_cast<float>(i)) * (radius_m * 0.4f);
    Lobe lobe{at_height(out, radius_m * random.between(0.35f, 0.65f)), Vec3{radius_m * 0.55f}};
    add_lobe(mesh, lobe, whole, {Leaf::Cluster, green, radius_m, 11, 0.06f}, random);
    lobe.radii_m *= 1.3f;
    if (blossom != Vec3{0}) {
      add_lobe(mesh, lobe, whole, {Leaf::Blossom, blossom, radius_m * 0.8f, 7, 0.07f}, random);
    }
  }
  return mesh;
}

// A drift of stalks, with their heads at about `height_m`.
Mesh make_flowers(float height_m, float stretch, Vec3 petals) {
  Mesh mesh;
  Random random{static_cast<uint32_t>(height_m * 100)};
  for (int i = 0; i < 6; ++i) {
    const Vec2 root =
        direction_of(golden_angle * static_cast<float>(i)) * (0.7f * std::sqrt(ratio(i, 5)));
    add_spray(mesh, Leaf::LeafySprig, at_height(root, -0.08f),
              at_height(root * 0.1f + 0.01f, height_m), 2, {0.09f, 0.15f, 0.05f}, 0.1f);
    const Lobe heads{at_height(root, height_m * 0.8f), {0.2f, 0.08f, 0.2f}};
    add_lobe(mesh, heads, {at_height(root, 0), Vec3{height_m * 0.6f}},
             {Leaf::Blossom, petals, 0.42f, 3, 0.12f, stretch}, random);
  }
  return mesh;
}

}  // namespace

TreeMesh make_land_tree(uint32_t kind, Detail detail) {
  return LandTreeBuilder(kind, detail).build();
}

Mesh make_land_plant(PlantKind kind) {
  switch (kind) {
    case PlantKind::Oleander:
      return make_bush(1.15f, {0.05f, 0.105f, 0.03f}, {0.62f, 0.07f, 0.24f});
    case PlantKind::Broom:
      return make_bush(0.85f, {0.085f, 0.13f, 0.03f}, {0.62f, 0.43f, 0.015f});
    case PlantKind::Poppies:
      return make_flowers(0.5f, 0.8f, {0.62f, 0.025f, 0.012f});
    case PlantKind::Lavender:
      return make_flowers(0.45f, 1.4f, {0.22f, 0.13f, 0.52f});
    default:
      return make_bush(0.95f, {0.065f, 0.11f, 0.03f}, Vec3{0});
  }
}

}  // namespace lowbeam
