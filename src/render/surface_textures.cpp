#include "render/surface_textures.hpp"

#include "core/noise.hpp"
#include "mesh/mesh.hpp"
#include "world/woods.hpp"

// Each surface is a function of uv from 0 to 1 that repeats at the edges.
namespace lowbeam {
namespace {

constexpr int side = 256;

struct Grain {
  float brightness;  // about 1
  float height;      // 0 to 1
  float relief = 1;  // scales its slopes
};

float tiling(uint32_t seed, Vec2 uv, Int2 features) {
  return noise(scramble(seed), uv * Vec2{features}, features);
}

float cloudy(uint32_t seed, Vec2 uv, Int2 features, int octaves) {
  float sum = 0;
  for (int i = 0; i < octaves; ++i) {
    sum += tiling(seed + i, uv, features * (1 << i)) / static_cast<float>(1 << i);
  }
  return sum;
}

float speckle(uint32_t seed, Vec2 uv, Int2 cells = Int2{side}) {
  return unit_from_hash(hash_cell(seed, Int2{uv * Vec2{cells}} & (cells - 1)));
}

Pebble pebbly(uint32_t seed, Vec2 uv, Int2 cells) {
  return pebble_at(seed, uv * Vec2{cells}, cells);
}

// Courses of blocks, each shifted by half. Returns the place within a block, and the block's value.
Vec3 block_at(uint32_t seed, Vec2 uv, Int2 blocks) {
  Vec2 point = uv * Vec2{blocks};
  point.x += std::floor(point.y) * 0.5f;
  const Int2 block = cell_of(point, 1);
  return {glm::fract(point), unit_from_hash(hash_cell(seed, {block.x % blocks.x, block.y}))};
}

Grain asphalt(Vec2 uv) {
  const float chips = speckle(1, uv);
  const float lumps = speckle(2, uv, {128, 128});
  return {0.72f + 0.7f * chips * square(chips) + 0.2f * lumps + 0.07f * tiling(2, uv, {16, 16}),
          0.2f + 0.35f * chips + 0.25f * lumps};
}

Grain bark(Vec2 uv) {
  const Vec2 wandering = uv + Vec2{0.018f, 0.05f} * tiling(3, uv, {16, 16});
  const Pebble plate = pebbly(4, wandering, {16, 4});
  const float ridge = ease(0, 0.3f, plate.inset);
  const float flakes = tiling(5, uv, {64, 32});
  return {(0.4f + 0.75f * ridge) * (0.8f + 0.4f * plate.shade + 0.25f * flakes),
          0.7f * ridge + 0.13f * flakes + 0.15f};
}

Grain rock(Vec2 uv) {
  const float lumps = cloudy(6, uv, {8, 8}, 3);
  const float lichen = ease(0.35f, 0.5f, tiling(9, uv, {16, 16}) + lumps * 0.3f);
  return {0.8f + 0.3f * lumps + 0.25f * speckle(10, uv) + 0.4f * lichen, 0.5f + 0.5f * lumps};
}

Grain boards(Vec2 uv) {
  const Vec3 board = block_at(11, uv, {1, 12});
  const float under_lap = ease(0.8f, 1, board.y);
  return {(0.92f + 0.2f * board.z + 0.1f * tiling(12, uv, {4, 128})) * (1 - 0.7f * under_lap),
          0.9f - 0.8f * board.y};
}

Grain brick(Vec2 uv) {
  const Vec3 block = block_at(13, uv, {8, 24});
  const float face = ease(0.02f, 0.07f, block.x) * ease(0.08f, 0.22f, block.y);
  return {mix(1.45f, 0.6f + 0.6f * block.z, face) + 0.2f * (speckle(14, uv) - 0.5f),
          0.3f + 0.35f * face};
}

Grain shingles(Vec2 uv) {
  const Vec3 tile = block_at(15, uv, {8, 8});
  const float face = ease(0.02f, 0.08f, tile.x) * ease(0, 0.15f, tile.y);
  return {(0.7f + 0.7f * tile.z) * (0.35f + 0.65f * face), face * (0.3f + 0.6f * tile.y)};
}

Grain concrete(Vec2 uv) {
  const float stains = cloudy(16, uv, {8, 8}, 2);
  const float pores = speckle(18, uv);
  return {0.92f + 0.13f * stains + 0.16f * pores, 0.5f + 0.1f * stains + 0.06f * pores};
}

Grain gravel(Vec2 uv) {
  const Pebble stone = pebbly(19, uv, {64, 64});
  const float dome = ease(0.05f, 0.45f, stone.inset) * ease(0.1f, 0.5f, stone.shade);
  const float grit = speckle(20, uv);
  return {mix(0.55f + 0.5f * grit, 0.5f + 1.1f * stone.shade, dome),
          0.15f + 0.65f * dome + 0.15f * grit};
}

Grain forest_floor(Vec2 uv) {
  const float tussocks = cloudy(21, uv, {16, 16}, 2);
  const float needles = std::max(speckle(23, uv, {side, 32}), speckle(24, uv, {32, side}));
  return {0.75f + 0.4f * tussocks + 0.8f * ease(0.85f, 1, needles),
          0.4f + 0.3f * tussocks + 0.2f * needles};
}

// Wind waves of many lengths, with sharp crests and flat troughs, in groups that come and go.
Grain waves(Vec2 uv) {
  const Vec2 bent = uv + Vec2{tiling(36, uv, {4, 4}), tiling(37, uv, {4, 4})} * 0.03f;
  float height = 0;
  for (uint32_t i = 0; i < 14; ++i) {
    Random random{scramble(i + 40)};
    const float count = 4 + 0.14f * square(static_cast<float>(i)) + random.unit();
    const Vec2 wave =
        glm::round(Vec2{0.6f + random.spread(0.55f), 0.4f + random.spread(1.1f)} * count);
    const float phase = std::abs(2 * glm::fract(dot(wave, bent) + random.unit()) - 1);
    height += (square(phase) * (3 - 2 * phase) * (0.6f + 0.4f * phase) - 0.44f) / count;
  }
  return {1, 0.5f + height + 0.13f * cloudy(25, uv, {8, 8}, 3), 2.5f};
}

// Beds of stone, broken into blocks that each lean their own way.
Grain crags(Vec2 uv) {
  const float lumps = cloudy(26, uv, {4, 4}, 4);
  const Vec2 wandering = uv + Vec2{0.03f * lumps, 0.012f * tiling(29, uv, {16, 16})};
  const Pebble block = pebbly(30, wandering, {8, 8});
  const Pebble chip = pebbly(31, wandering, {16, 64});
  const float joint = ease(0.07f, 0, block.inset) * ease(-0.2f, 0.4f, tiling(38, uv, {8, 8}));
  const float streaks = tiling(39, uv, {32, 4});
  return {(1 - 0.6f * joint) *
              (0.7f + 0.3f * block.shade + 0.3f * chip.shade + 0.2f * lumps + 0.14f * streaks),
          0.3f + 0.5f * lumps + 0.22f * block.shade + 0.14f * chip.shade, 1.5f};
}

// Scrub, seen from the air.
Grain bushes(Vec2 uv) {
  const Pebble bush = pebbly(32, uv + 0.008f * tiling(33, uv, {64, 64}), {32, 32});
  return {1, 0.2f + ease(0, 0.6f, bush.inset) * (0.15f + 0.6f * bush.shade)};
}

// A wall of rough stones.
Grain rubble(Vec2 uv) {
  const Pebble stone = pebbly(34, uv, {8, 16});
  const float face = ease(0.02f, 0.14f, stone.inset);
  return {mix(0.5f, 0.8f + 0.5f * stone.shade, face) + 0.2f * (speckle(35, uv) - 0.5f),
          0.3f + 0.4f * face};
}

Picture paint(Grain (*surface)(Vec2)) {
  std::vector<Grain> grains;
  grains.reserve(size_t{side} * side);
  for_each_cell(Int2{0}, Int2{side - 1},
                [&](Int2 texel) { grains.push_back(surface((Vec2{texel} + 0.5f) / float{side})); });
  const auto height = [&](Int2 texel) {
    return grains[(texel.y & (side - 1)) * side + (texel.x & (side - 1))].height;
  };
  Picture picture{side};
  for_each_cell(Int2{0}, Int2{side - 1}, [&](Int2 texel) {
    uint8_t* out = picture.at(texel);
    out[0] = to_byte(grains[texel.y * side + texel.x].brightness / 2);
    out[1] = to_byte(0.5f +
                     (height(texel - Int2{1, 0}) - height(texel + Int2{1, 0})) * grains[0].relief);
    out[2] = to_byte(0.5f +
                     (height(texel - Int2{0, 1}) - height(texel + Int2{0, 1})) * grains[0].relief);
    out[3] = to_byte(height(texel));
  });
  return picture;
}

}  // namespace

std::vector<Picture> paint_surfaces(bool has_land) {
  std::vector<Picture> layers;
  for (const auto surface :
       {asphalt, bark, rock, boards, brick, shingles, concrete, gravel, forest_floor}) {
    layers.push_back(paint(surface));
  }
  if (has_land) {
    for (const auto surface : {waves, crags, bushes, rubble}) layers.push_back(paint(surface));
  }
  return layers;
}

Picture paint_noise() {
  Picture picture{128};
  for_each_cell(Int2{0}, Int2{picture.side - 1}, [&](Int2 texel) {
    for (uint32_t channel = 0; channel < 4; ++channel) {
      // Each is shifted off the lattice, where gradient noise is always zero.
      const Vec2 uv =
          Vec2{texel} / static_cast<float>(picture.side) + 0.071f * static_cast<float>(channel);
      picture.at(texel)[channel] = to_byte(0.5f + 0.3f * cloudy(100 + channel * 8, uv, {4, 4}, 4));
    }
  });
  return picture;
}

}  // namespace lowbeam
