#include "world/woods.hpp"

#include <optional>

#include "core/noise.hpp"
#include "core/random.hpp"
#include "world/flora.hpp"

namespace lowbeam {
namespace {

enum class Stream : uint8_t { Trees, Planted, Boulders, Plants, Thickets };

constexpr float square_m_per_hectare = 10'000;

// Trees are tried at most once in each cell of a grid, so that a tile can work out its neighbours'
// tries and keep its distance from them without building them.
constexpr float tree_cell_m = 4;
constexpr int tree_cells_per_tile = static_cast<int>(tile_m / tree_cell_m);

Random stream_at(const World& world, Stream stream, Int2 cell) {
  return {hash_cell(hash_pair(world.file.seed, stream), cell)};
}

struct TreeTry {
  Vec2 position;
  uint32_t rank;  // of two that are too close, the higher stays
  Random random;
};

std::optional<TreeTry> try_in_cell(const World& world, Int2 cell) {
  Random random = stream_at(world, Stream::Trees, cell);
  const float tries =
      world.file.woods.tries_per_hectare * square(tree_cell_m) / square_m_per_hectare;
  if (!random.chance(tries)) return std::nullopt;
  return TreeTry{(Vec2{cell} + random.in_unit_square()) * tree_cell_m, random.next(), random};
}

bool is_crowded(const World& world, Int2 cell, const TreeTry& tree) {
  const float spacing_m = world.file.woods.spacing_m;
  const auto too_close = [&](Vec2 other) {
    return length_squared(other - tree.position) < square(spacing_m);
  };
  bool crowded = std::ranges::any_of(world.file.woods.planted, too_close);
  for_each_cell(cell_of(tree.position - spacing_m, tree_cell_m),
                cell_of(tree.position + spacing_m, tree_cell_m), [&](Int2 other_cell) {
                  if (crowded || other_cell == cell) return;
                  const std::optional<TreeTry> other = try_in_cell(world, other_cell);
                  crowded = other && other->rank >= tree.rank && too_close(other->position);
                });
  return crowded;
}

float share_kept(const World& world, Vec2 point) {
  const WoodsSpec& woods = world.file.woods;
  const float last_band_m = woods.bands.empty() ? 0 : woods.bands.back().within_m;
  const float road_m =
      world.roads().distance_to_road(point, std::max(last_band_m, woods.road_clearance_m));
  if (road_m < woods.road_clearance_m) return 0;
  for (const WoodsBand& band : woods.bands) {
    if (road_m < band.within_m) return band.keep;
  }
  return woods.keep_beyond;
}

Scattered grow_tree(Vec3 foot, Random& random) {
  uint32_t kind = 0;
  float pick = random.unit();
  while (kind + 1 < forest_tree_kinds && pick >= tree_kinds[kind].share) {
    pick -= tree_kinds[kind++].share;
  }
  return {foot, random.spread(pi), random.between(0.8f, 1.25f), kind};
}

// Tries `per_hectare` spots in a tile. `place(spot, ground, random)` returns what stands there.
std::vector<Scattered> scatter_evenly(const World& world, Int2 tile, Stream stream,
                                      float per_hectare, const auto& place) {
  std::vector<Scattered> things;
  Random random = stream_at(world, stream, tile);
  const int tries =
      static_cast<int>(per_hectare * square(tile_m) / square_m_per_hectare + random.unit());
  for (int i = 0; i < tries; ++i) {
    const Vec2 spot = (Vec2{tile} + random.in_unit_square()) * tile_m;
    if (const std::optional<Scattered> thing = place(spot, world.ground.at(spot), random)) {
      things.push_back(*thing);
    }
  }
  return thinned_for_land(world, std::move(things));
}

}  // namespace

std::vector<Scattered> scatter_trees(const World& world, Int2 tile) {
  if (world.has_land() && !is_forest(world.file)) return scatter_land_trees(world, tile);
  std::vector<Scattered> trees;
  const Int2 first = tile * tree_cells_per_tile;
  // A junction's disc is wider than the road, so trees stand as far from its edge as from a road's.
  const float edge_clearance_m =
      world.file.woods.road_clearance_m - world.file.road_style.asphalt_width_m / 2;
  for_each_cell(first, first + (tree_cells_per_tile - 1), [&](Int2 cell) {
    std::optional<TreeTry> tree = try_in_cell(world, cell);
    if (!tree || is_crowded(world, cell, *tree)) return;
    if (!tree->random.chance(share_kept(world, tree->position))) return;
    const GroundPoint ground = world.ground.at(tree->position);
    if (ground.clearing_edge_m < 1) return;
    if (ground.asphalt_edge_m < std::min(edge_clearance_m, far_from_edge_m)) return;
    trees.push_back(grow_tree(at_height(tree->position, ground.height_m), tree->random));
  });
  trees = thinned_for_land(world, std::move(trees));
  for (const Vec2 spot : world.file.woods.planted) {
    if (cell_of(spot, tile_m) != tile) continue;
    Random random = stream_at(world, Stream::Planted, Int2{spot});
    trees.push_back(grow_tree(at_height(spot, world.ground.height(spot)), random));
  }
  return trees;
}

std::vector<Scattered> scatter_boulders(const World& world, Int2 tile) {
  if (world.has_land() && !is_forest(world.file)) return scatter_land_boulders(world, tile);
  const float verge_m = world.file.road_style.shoulder_m() + 2;
  return scatter_evenly(
      world, tile, Stream::Boulders, world.file.woods.boulders_per_hectare,
      [&](Vec2 spot, const GroundPoint& ground, Random& random) -> std::optional<Scattered> {
        const float scale = 0.45f + 1.35f * square(random.unit());
        if (ground.asphalt_edge_m < verge_m + scale * 1.3f || ground.clearing_edge_m < 3) return {};
        return Scattered{at_height(spot, ground.height_m), random.spread(pi), scale,
                         random.below(boulder_kinds)};
      });
}

std::vector<Scattered> scatter_plants(const World& world, Int2 tile) {
  if (world.has_land() && !is_forest(world.file)) return scatter_land_plants(world, tile);
  const float verge_m = world.file.road_style.shoulder_m() + 1.6f;
  const uint32_t thickets = hash_pair(world.file.seed, Stream::Thickets);
  return scatter_evenly(
      world, tile, Stream::Plants, world.file.woods.plants_per_hectare,
      [&](Vec2 spot, const GroundPoint& ground, Random& random) -> std::optional<Scattered> {
        if (ground.asphalt_edge_m < verge_m || ground.clearing_edge_m < 0) return {};
        // Plants crowd into thickets, and toward the daylight that the road lets in.
        const float vigour = 0.45f + 0.7f * noise(thickets, spot / 13.0f) +
                             0.5f * ease(14, 6, ground.asphalt_edge_m);
        if (!random.chance(vigour)) return {};
        const float pick = random.unit();
        PlantKind kind = pick < 0.62f ? PlantKind::Fern : PlantKind::Shrub;
        if (pick > 0.86f && ground.asphalt_edge_m > verge_m + 1.5f) kind = PlantKind::Sapling;
        return Scattered{at_height(spot, ground.height_m), random.spread(pi),
                         random.between(0.65f, 1.35f), static_cast<uint32_t>(kind)};
      });
}

}  // namespace lowbeam
