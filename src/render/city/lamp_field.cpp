#include "render/city/lamp_field.hpp"

#include <algorithm>
#include <utility>

#include "world/city/built.hpp"

namespace lowbeam {
namespace {

// These are lamp_field.wgsl's too.
constexpr float cell_m = 2;
constexpr float level_m = 3;
constexpr float lowest_m = -12;
constexpr int levels = 16;
constexpr int layers = 2 * levels + 1;
constexpr float ground_period_m = 200;
constexpr int ring_tiles = 8;
constexpr float reach_m = 190;
constexpr float brightest_lux = 24;

constexpr int side = static_cast<int>(tile_m / cell_m);
constexpr int groups_a_row = side / lane_count;
constexpr size_t groups_a_level = size_t{groups_a_row} * side;
constexpr size_t groups = groups_a_level * levels;
constexpr int lamp_ring_tiles = 16;
constexpr float ahead_of_need_m = 30;
constexpr float blur_m2 = 2.5f;  // a sharper peak would show the cells
static_assert(2 * (reach_m + ahead_of_need_m) < (ring_tiles - 1) * tile_m);

// `tiles` is a power of two.
size_t place_in_ring(Int2 tile, int tiles) {
  return static_cast<size_t>(tile.y & (tiles - 1)) * tiles + (tile.x & (tiles - 1));
}

// From shares of 0 to 1.
Ints packed(Floats r, Floats g, Floats b, Floats a) {
  const auto byte = [](Floats share) { return __builtin_convertvector(share * 255 + 0.5f, Ints); };
  return byte(r) | byte(g) << 8 | byte(b) << 16 | byte(a) << 24;
}

bool has_lamps(const World& world) {
  return world.has_furniture() || !world.built->entries().empty();
}

}  // namespace

LampField::LampField(gpu::Device& device, const World& world)
    : device_(&device),
      world_(&world),
      is_hilly_(world.has_land() || !world.has_city()),
      texture_(device.create_texture({.size = Int2{has_lamps(world) ? side * ring_tiles : 1},
                                      .sampling = gpu::Sampling::Repeat,
                                      .layers = layers,
                                      .is_volume = true})) {
  if (!has_lamps(world)) return;
  baked_.resize(size_t{ring_tiles} * ring_tiles);
  lamps_.resize(size_t{lamp_ring_tiles} * lamp_ring_tiles);
  sums_.resize(groups);
  texels_.resize(groups_a_level * layers);
  ground_m_.resize(groups_a_level);
}

void LampField::set_world(const World& world, const MapBox& changed) {
  constexpr float astray_m = 30;  // of a lamp, from the change that moved it
  world_ = &world;
  sources_.clear();
  eye_tile_.reset();
  const auto forget = [&](std::optional<Int2>& tile, float within_m) {
    if (tile && *tile == glm::clamp(*tile, cell_of(changed.low - within_m, tile_m),
                                    cell_of(changed.high + within_m, tile_m))) {
      tile.reset();
    }
  };
  for (TileLamps& kept : lamps_) forget(kept.tile, astray_m);
  for (std::optional<Int2>& tile : baked_) forget(tile, astray_m + longest_range_m);
}

const std::vector<Lamp>& LampField::lamps_in(Int2 tile) {
  TileLamps& kept = lamps_[place_in_ring(tile, lamp_ring_tiles)];
  if (kept.tile != tile) {
    kept.tile = tile;
    kept.lamps.clear();
    for (const Source& source : sources_) source(tile, kept.lamps);
  }
  return kept.lamps;
}

// With the same falloff and cone as `lamp_light` gives a moving lamp.
void LampField::add(const Lamp& lamp, Vec2 corner) {
  constexpr Vec3 steps_m{cell_m, level_m, cell_m};
  const float range_m = std::min(lamp.range_m, longest_range_m);
  const Vec3 place = lamp.position - at_height(corner + cell_m / 2, lowest_m);
  glm::ivec3 low = glm::max(glm::ivec3{glm::ceil((place - range_m) / steps_m)}, 0);
  glm::ivec3 high = glm::min(glm::ivec3{glm::floor((place + range_m) / steps_m)},
                             {side - 1, levels - 1, side - 1});
  if (low.x > high.x || low.z > high.z) return;
  if (is_hilly_) {
    const int x = (low.x + high.x) / 2;
    const float ground_m =
        ground_m_[(low.z + high.z) / 2 * groups_a_row + x / lane_count][x % lane_count];
    low.y = std::max(static_cast<int>((place.y - ground_m - range_m) / level_m), 0);
    high.y = std::min(static_cast<int>((place.y - ground_m + range_m) / level_m) + 1, levels - 1);
  }
  const Vec3 colour = lamp.colour * lamp.candela;
  const float brightness = colour.r + colour.g + colour.b;
  const float by_day = lamp.wakes_at < 0 ? brightness : 0;
  const float cone_cos = lamp.cone_cos <= -1 ? -3 : lamp.cone_cos;
  const float edge_rate = 1.25f / (1 - lamp.cone_cos);

  for_each_cell({low.z, low.y}, {high.z, high.y}, [&](Int2 row) {
    const float z = place.z - static_cast<float>(row.x) * cell_m;
    const float above_m = place.y - static_cast<float>(row.y) * level_m;
    if (z * z + (is_hilly_ ? 0 : square(above_m)) >= square(range_m)) return;
    Sum* sums = &sums_[static_cast<size_t>(row.y * side + row.x) * groups_a_row];
    for (int group = low.x / lane_count; group <= high.x / lane_count; ++group) {
      const Floats x = place.x - (lane_numbers + static_cast<float>(group * lane_count)) * cell_m;
      const Floats y = above_m - ground_m_[row.x * groups_a_row + group];
      const Floats distance2 = x * x + y * y + (z * z + 1e-4f);
      const Floats spent = distance2 * (1 / square(range_m));
      const Floats nearness = 1 / root(distance2);
      const Floats aim =
          (x * lamp.direction.x + (y * lamp.direction.y + z * lamp.direction.z)) * -nearness;
      const Floats share = saturate(1 - spent * spent) * saturate((aim - cone_cos) * edge_rate);
      const Floats strength = share * share / (distance2 + blur_m2);
      const Floats pull = strength * nearness * brightness;
      Sum& sum = sums[group];
      for (int channel = 0; channel < 3; ++channel) {
        sum.colour[channel] += strength * colour[channel];
      }
      sum.toward[0] += pull * x;
      sum.toward[1] += pull * y;
      sum.toward[2] += pull * z;
      sum.by_day += strength * by_day;
    }
  });
}

// The ground's height goes in the last layer as an angle, which filters well from two bytes.
void LampField::survey(Vec2 corner) {
  constexpr int stride = 4;
  constexpr int posts = side / stride + 1;
  std::array<std::array<float, posts>, posts> heights_m{};
  for_each_cell(Int2{0}, Int2{posts - 1}, [&](Int2 post) {
    heights_m[post.y][post.x] = world_->ground.height(corner + Vec2{post * stride} * cell_m);
  });
  static_assert(stride == lane_count);
  const Floats across = (lane_numbers + 0.5f) / stride;
  for_each_cell(Int2{0}, {groups_a_row - 1, side - 1}, [&](Int2 group) {
    const auto on_edge = [&](int post) {
      return mix(heights_m[group.y / stride][post], heights_m[group.y / stride + 1][post],
                 ratio(2 * (group.y % stride) + 1, 2 * stride));
    };
    const size_t index = group.y * groups_a_row + group.x;
    ground_m_[index] = on_edge(group.x) * (1 - across) + on_edge(group.x + 1) * across;
    std::array<Floats, 2> turned{};
    for (int lane = 0; lane < lane_count; ++lane) {
      const float angle = ground_m_[index][lane] * (2 * pi / ground_period_m);
      turned[0][lane] = std::sin(angle) * 0.5f + 0.5f;
      turned[1][lane] = std::cos(angle) * 0.5f + 0.5f;
    }
    texels_[2 * groups + index] = packed(turned[0], turned[1], Floats{}, Floats{});
  });
}

// Colours go in the first half of the layers, as square roots, and directions in the second.
void LampField::encode() {
  for (size_t i = 0; i < groups; ++i) {
    const auto& [colour, toward, by_day] = sums_[i];
    const Floats share = 1 / (colour[0] + colour[1] + colour[2] + 1e-4f);
    const Floats scale =
        1 / greater(greater(colour[0], colour[1]), greater(colour[2], in_all_lanes(brightest_lux)));
    const Floats half = share * 0.5f;
    texels_[i] = packed(root(colour[0] * scale), root(colour[1] * scale), root(colour[2] * scale),
                        by_day * share);
    texels_[groups + i] =
        packed(toward[0] * half + 0.5f, toward[1] * half + 0.5f, toward[2] * half + 0.5f, Floats{});
  }
}

void LampField::bake(Int2 tile) {
  std::ranges::fill(sums_, Sum{});
  if (is_hilly_) survey(Vec2{tile} * tile_m);
  for_each_cell(tile - 1, tile + 1, [&](Int2 neighbour) {
    for (const Lamp& lamp : lamps_in(neighbour)) add(lamp, Vec2{tile} * tile_m);
  });
  encode();
  device_->write(*texture_,
                 {.origin = (tile & (ring_tiles - 1)) * side, .size = Int2{side}, .layers = layers},
                 std::as_bytes(std::span(texels_)));
  baked_[place_in_ring(tile, ring_tiles)] = tile;
}

// Outside a city, only tunnels are lit by day, which does not show from the air.
bool LampField::is_needed(const Sight& sight) {
  constexpr float aloft_m = 50;
  if (baked_.empty()) return false;
  if (world_->has_city() || sight.dusk > 0) return true;
  if (sight.altitude_m > aloft_m) return false;
  const Int2 tile = cell_of(on_map(sight.eye), tile_m);
  if (std::exchange(eye_tile_, tile) != tile) {
    const RoadGraph& roads = world_->roads();
    is_by_tunnel_ = false;
    roads.for_each_near((Vec2{tile} + 0.5f) * tile_m, reach_m, [&](uint32_t i, float) {
      is_by_tunnel_ = is_by_tunnel_ || roads.samples()[i].level == Level::Tunnel;
    });
  }
  return is_by_tunnel_;
}

void LampField::update(const Sight& sight, FrameUniforms& frame) {
  frame.lamp_field.w = 0;
  if (!is_needed(sight)) return;
  frame.lamp_field.w = is_hilly_ ? 0.5f : 1;  // under 1, the shader looks up the ground
  frame.lamp_field.x = sight.dusk * sight.lamp_strength;
  bake_round(sight);
}

// Returns whether any tile was waiting.
bool LampField::bake_round(const Sight& sight) {
  const Vec2 eye = on_map(sight.eye);
  constexpr float wanted_m = reach_m + ahead_of_need_m;
  std::optional<Int2> next;
  float next_m = wanted_m;
  bool has_baked = false;
  for_each_cell(cell_of(eye - wanted_m, tile_m), cell_of(eye + wanted_m, tile_m), [&](Int2 tile) {
    if (baked_[place_in_ring(tile, ring_tiles)] == tile) return;
    const Vec2 middle = (Vec2{tile} + 0.5f) * tile_m;
    const float edge_m = Rectangle{.centre = middle, .half_m = Vec2{tile_m / 2}}.edge_distance(eye);
    if (edge_m < ahead_of_need_m ||
        (edge_m < reach_m &&
         sight.view.sees(at_height(middle, world_->ground.hill_height(middle) + 10),
                         tile_m * 0.85f))) {
      bake(tile);
      has_baked = true;
    } else if (edge_m < next_m) {
      next = tile;
      next_m = edge_m;
    }
  });
  if (next && !has_baked) work_toward(*next);
  return next.has_value();
}

// One step a frame: a neighbour's lamps, or the baking. At 70 m/s and 60 fps a tile is needed
// every eight frames, and takes about four.
void LampField::work_toward(Int2 tile) {
  std::optional<Int2> unlisted;
  for_each_cell(tile - 1, tile + 1, [&](Int2 neighbour) {
    if (lamps_[place_in_ring(neighbour, lamp_ring_tiles)].tile != neighbour) unlisted = neighbour;
  });
  if (unlisted) {
    lamps_in(*unlisted);
  } else if (++frames_waited_ >= 3) {
    bake(tile);
    frames_waited_ = 0;
  }
}

}  // namespace lowbeam
