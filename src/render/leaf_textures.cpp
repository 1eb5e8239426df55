#include "render/leaf_textures.hpp"

#include "core/random.hpp"
#include "mesh/mesh.hpp"
#include "render/tree_portraits.hpp"
#include "world/woods.hpp"

// Positions are in uv, and an angle of zero points along +v.
namespace lowbeam {
namespace {

constexpr int side = 256;

class Brush {
 public:
  explicit Brush(uint32_t seed) : random{seed} {
    for_each_cell(Int2{0}, Int2{side - 1}, [this](Int2 texel) { picture.at(texel)[0] = 128; });
  }

  // A stem keeps its width, and a leaf swells to it and ends in a point.
  void stem(Vec2 from, Vec2 to, float width) { stroke(from, to, width, 0.15f, false); }
  void leaf(Vec2 from, float angle, float length, float width) {
    stroke(from, from + direction_of(angle) * length, width, tone * random.between(0.2f, 1), true);
  }

  // A twig with needles along both sides.
  void shoot(Vec2 from, float angle, float length, float needle_length, float needle_gap) {
    const Vec2 to = from + direction_of(angle) * length;
    stem(from, to, 0.006f);
    const int needles = static_cast<int>(length / needle_gap) + 2;
    for (int i = 0; i <= needles; ++i) {
      const float t = ratio(i, needles);
      const float splay =
          (i % 2 == 0 ? 1.0f : -1.0f) * random.between(0.45f, 1.0f) * ease(1.12f, 0.8f, t);
      leaf(mix(from, to, t), angle + splay, needle_length * random.between(0.7f, 1.1f), 0.008f);
    }
  }

  Picture picture{side};
  Random random;
  float tone = 1;  // of the leaves to come

 private:
  void stroke(Vec2 from, Vec2 to, float width, float brightness, bool pointed) {
    const Vec2 a = from * float{side};
    const Vec2 along = (to - from) * float{side};
    const float radius = width * side / 2;
    const Int2 low = glm::max(Int2{glm::min(a, a + along) - radius - 1.0f}, 1);
    const Int2 high = glm::min(Int2{glm::max(a, a + along) + radius + 1.0f}, side - 2);
    for_each_cell(low, high, [&](Int2 texel) {
      const Vec2 offset = Vec2{texel} + 0.5f - a;
      const float t = saturate(dot(offset, along) / length_squared(along));
      const float swell = pointed ? std::sqrt(t) * (1 - t * t) * 1.87f : 1;
      const float cover = saturate(radius * swell + 0.5f - length(offset - along * t));
      if (cover == 0) return;
      uint8_t* out = picture.at(texel);
      out[0] = to_byte(mix(ratio(out[0], 255), brightness * (0.7f + 0.3f * t), cover));
      out[3] = to_byte(mix(ratio(out[3], 255), 1.0f, cover));
    });
  }
};

constexpr Vec2 root{0.5f, 0};

// Calls `grow(where, side, t)` up a stem, on alternate sides.
void along_stem(Brush& brush, Vec2 from, Vec2 to, int count, const auto& grow) {
  brush.stem(from, to, 0.011f);
  for (int i = 0; i < count; ++i) {
    const float t = ratio(i + 1, count);
    grow(mix(from, to, t), i % 2 == 0 ? 1.0f : -1.0f, t);
  }
}

Picture pine_tuft() {
  Brush brush(1);
  for (const float angle : {-0.62f, -0.3f, 0.02f, 0.33f, 0.66f}) {
    const Vec2 tip = root + direction_of(angle) * (0.74f - 0.42f * std::abs(angle));
    along_stem(brush, root, tip, 5, [&](Vec2 at, float side_of, float t) {
      if (t < 0.3f) return;
      const float turn = side_of * brush.random.between(0.3f, 0.8f) * ease(1.1f, 0.7f, t);
      brush.shoot(at, angle + turn, brush.random.between(0.09f, 0.15f), 0.07f, 0.0055f);
    });
  }
  return std::move(brush.picture);
}

Picture spruce_bough() {
  Brush brush(2);
  along_stem(brush, root, {0.5f, 0.9f}, 26, [&](Vec2 at, float side_of, float t) {
    const float angle = side_of * (0.95f - 0.35f * t) * ease(1.05f, 0.92f, t);
    const float length =
        (0.06f + 0.48f * ease(0, 0.3f, t) * (1 - t * t)) * brush.random.between(0.65f, 1.0f);
    brush.shoot(at, angle, length, 0.028f, 0.005f);
    for (const float along : {0.35f, 0.55f, 0.72f}) {
      brush.shoot(at + direction_of(angle) * (length * along), angle + brush.random.spread(0.8f),
                  length * 0.28f, 0.024f, 0.006f);
    }
  });
  return std::move(brush.picture);
}

Picture fern_frond() {
  Brush brush(3);
  along_stem(brush, root, {0.5f, 0.97f}, 44, [&](Vec2 at, float side_of, float t) {
    if (t > 0.16f) {
      brush.leaf(at, side_of * 1.45f, 0.04f + 0.5f * ease(0.05f, 0.35f, t) * (1 - t * t), 0.036f);
    }
  });
  return std::move(brush.picture);
}

Picture leafy_sprig() {
  Brush brush(4);
  for (const float angle : {-0.6f, -0.28f, 0.0f, 0.3f, 0.58f}) {
    const Vec2 tip = root + direction_of(angle) * (0.88f - 0.35f * std::abs(angle));
    along_stem(brush, root, tip, 15, [&](Vec2 at, float side_of, float t) {
      if (t > 0.25f) {
        brush.leaf(at, angle + side_of * brush.random.between(0.4f, 1.2f), 0.095f, 0.046f);
      }
    });
  }
  return std::move(brush.picture);
}

// A ragged ball of small leaves.
Picture leaf_cluster() {
  Brush brush(5);
  for (int twig = 0; twig < 26; ++twig) {
    const Vec2 tip =
        0.5f + direction_of(2.4f * static_cast<float>(twig)) * (0.37f * std::sqrt(ratio(twig, 25)));
    brush.stem(mix(Vec2{0.5f}, tip, 0.4f), tip + 0.01f, 0.007f);
    for (int leaf = 0; leaf < 11; ++leaf) {
      const Vec2 stalk = tip + (brush.random.in_unit_square() - 0.5f) * 0.1f;
      brush.leaf(stalk, brush.random.spread(pi), 0.07f, 0.04f);
    }
  }
  return std::move(brush.picture);
}

// The same in separate sprays, each lit or shaded, which still shows when a leaf is too small to.
Picture sprays(uint32_t seed, int leaves, Vec2 leaf_size) {
  constexpr int count = 17;
  Brush brush(seed);
  for (int spray = 0; spray < count; ++spray) {
    const float angle = 2.4f * static_cast<float>(spray);
    const Vec2 heart =
        0.5f + direction_of(angle) * (0.37f * std::sqrt(ratio(count - 1 - spray, count - 1)));
    brush.stem(mix(Vec2{0.5f}, heart, 0.3f), heart + 0.01f, 0.007f);
    brush.tone = spray % 3 == 0 ? 0.3f : brush.random.between(0.8f, 1.7f);
    for (int leaf = 0; leaf < leaves; ++leaf) {
      const Vec2 stalk = heart + (brush.random.in_unit_square() - 0.5f) * 0.085f;
      brush.leaf(stalk, angle + brush.random.spread(2.4f), leaf_size.x, leaf_size.y);
    }
  }
  return std::move(brush.picture);
}

Picture palm_frond() {
  Brush brush(7);
  along_stem(brush, root, {0.5f, 0.93f}, 44, [&](Vec2 at, float side_of, float t) {
    if (t > 0.1f) {
      brush.leaf(at, side_of * (1.38f - 0.5f * t * t * t),
                 0.14f + 0.36f * ease(0, 0.3f, t) * ease(1.15f, 0.7f, t), 0.019f);
    }
  });
  return std::move(brush.picture);
}

Picture blossom() {
  Brush brush(8);
  for (int flower = 0; flower < 15; ++flower) {
    const Vec2 heart =
        0.5f +
        direction_of(2.4f * static_cast<float>(flower)) * (0.38f * std::sqrt(ratio(flower, 14))) +
        (brush.random.in_unit_square() - 0.5f) * 0.08f;
    const float petal = brush.random.between(0.045f, 0.075f);
    for (int i = 0; i < 5; ++i) brush.leaf(heart, 2 * pi * ratio(i, 5), petal, petal * 0.9f);
  }
  return std::move(brush.picture);
}

}  // namespace

std::vector<Picture> paint_leaves(Flora flora) {
  // A blank one makes it an array, which is what the shaders declare.
  if (flora == Flora::Streets) return {leaf_cluster(), Picture{side}};
  std::vector<Picture> leaves{pine_tuft(), spruce_bough(), fern_frond(), leafy_sprig()};
  add_tree_portraits(leaves, 0, forest_tree_kinds);
  if (flora == Flora::Forest) return leaves;
  leaves.insert(leaves.end(), {sprays(5, 15, {0.065f, 0.034f}), sprays(6, 44, {0.075f, 0.013f}),
                               palm_frond(), blossom()});
  add_tree_portraits(leaves, forest_tree_kinds, tree_kinds.size());
  return leaves;
}

}  // namespace lowbeam
