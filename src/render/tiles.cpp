#include "render/tiles.hpp"

#include <utility>

#include "core/random.hpp"
#include "render/ground_grid.hpp"

namespace lowbeam {
namespace {

constexpr int ring_tiles = 12;
constexpr int texels_per_tile = cells_per_tile + 1;
constexpr int ring_texels = ring_tiles * texels_per_tile;
static_assert(first_far_land_row == 2 * ring_texels && far_land_rows <= ring_texels);
constexpr float tile_radius_m = tile_m * 0.75f + 22;  // with its tallest tree

Int2 slot_of(Int2 coordinates) { return (coordinates % ring_tiles + ring_tiles) % ring_tiles; }
int ring_index(Int2 coordinates) {
  return slot_of(coordinates).y * ring_tiles + slot_of(coordinates).x;
}
bool holds(const Tile& tile, Int2 coordinates) {
  return tile.is_built && tile.coordinates == coordinates;
}

void place(std::vector<Placement>& placements, const std::vector<Scattered>& things) {
  placements.clear();
  for (const Scattered& thing : things) {
    placements.push_back(
        {thing.position, thing.scale, turn_about(up_axis, thing.yaw), shade_of(thing), thing.kind});
  }
}

}  // namespace

float shade_of(const Scattered& thing) {
  return 0.75f + 0.5f * unit_from_hash(hash_cell(0, Int2{on_map(thing.position) * 8.0f}));
}

Tiles::Tiles(gpu::Device& device, const World& world)
    : device_(&device),
      world_(&world),
      land_map_(world.has_land() ? nullptr
                                 : device.create_texture(
                                       {.size = {ring_texels, first_far_land_row + far_land_rows},
                                        .format = gpu::Format::Rgba32Float,
                                        .sampling = gpu::Sampling::Texels})),
      ring_(size_t{ring_tiles} * ring_tiles) {}

void Tiles::set_world(const World& world, const std::optional<Rectangle>& changed) {
  world_ = &world;
  for (Tile& tile : ring_) {
    const Rectangle area{.centre = on_map(tile.centre()),
                         .half_m = Vec2{tile_m / 2 + far_from_edge_m}};
    if (!changed || changed->overlaps(area)) tile.is_built = false;
  }
}

void Tiles::build_ground(Tile& tile) {
  const GroundGrid grid(world_->ground, tile.coordinates * cells_per_tile, cells_per_tile,
                        land_cell_m);
  std::array<Vec4, size_t{texels_per_tile} * texels_per_tile> frames{};
  const float junction_m = world_->file.road_style.junction_radius_m;
  tile.shape.clear();
  tile.lowest_m = INFINITY;
  tile.highest_m = -INFINITY;
  for_each_cell(Int2{0}, Int2{cells_per_tile}, [&](Int2 texel) {
    const GroundPoint& point = grid.at(texel);
    // A closed road's distance starts again somewhere, and a dash across that seam would be
    // garbled.
    const float paint =
        ramp(junction_m + 2, junction_m + 8, point.junction_m) * ramp(3, 6, point.along_m);
    frames[tile.shape.size()] = {grid.tilt(texel), point.left_m, point.along_m};
    tile.shape.emplace_back(point.height_m, point.asphalt_edge_m, point.concrete_edge_m, paint);
    tile.lowest_m = std::min(tile.lowest_m, point.height_m);
    tile.highest_m = std::max(tile.highest_m, point.height_m);
  });
  const Int2 origin = slot_of(tile.coordinates) * texels_per_tile;
  device_->write(*land_map_, {origin, Int2{texels_per_tile}}, std::as_bytes(std::span(tile.shape)));
  device_->write(*land_map_, {origin + Int2{0, ring_texels}, Int2{texels_per_tile}},
                 std::as_bytes(std::span(frames)));
}

void Tiles::build(Int2 coordinates) {
  Tile& tile = ring_[ring_index(coordinates)];
  tile.coordinates = coordinates;
  tile.is_built = true;
  if (land_map_) {
    build_ground(tile);
  } else {
    tile.lowest_m = tile.highest_m =
        world_->ground.hill_height((Vec2{coordinates} + 0.5f) * tile_m);
  }
  place(tile.trees, scatter_trees(*world_, coordinates));
  place(tile.boulders, scatter_boulders(*world_, coordinates));
  tile.plants.clear();
  tile.has_plants = false;
  tile.posts.clear();
  for (const Pose& post : world_->posts) {
    if (cell_of(on_map(post.position), tile_m) == coordinates) {
      tile.posts.push_back({post.position, 1, post.rotation, 1, 0});
    }
  }
}

void Tiles::update(const Sight& sight) {
  constexpr float ahead_of_need_m = 24;
  const Vec2 eye = on_map(sight.eye);
  const float needed_m = std::min(sight.fog_end_m, sight.tier->woods_m);
  const float reach_m = needed_m + ahead_of_need_m;
  std::optional<Int2> next;
  float next_m = reach_m + tile_m / 2;
  in_sight_.clear();
  for_each_cell(
      cell_of(eye - reach_m, tile_m), cell_of(eye + reach_m, tile_m), [&](Int2 coordinates) {
        Tile& tile = ring_[ring_index(coordinates)];
        const Vec2 middle = (Vec2{coordinates} + 0.5f) * tile_m;
        const bool built = holds(tile, coordinates);
        const Vec3 centre =
            built ? tile.centre()
                  : at_height(middle, land_map_ ? sight.eye.y : world_->ground.hill_height(middle));
        const float edge_m =
            Rectangle{.centre = middle, .half_m = Vec2{tile_m / 2}}.edge_distance(eye);
        const bool wanted =
            sight.view.sees(centre, tile_radius_m) || sight.beams.sees(centre, tile_radius_m) ||
            edge_m < tile_m / 4 ||
            (sight.sun_casters != nullptr && sight.sun_casters->holds(centre, tile_radius_m));
        if (edge_m < needed_m && wanted) {
          if (!built) build(coordinates);
          if (edge_m < sight.tier->plants_m && !std::exchange(tile.has_plants, true)) {
            place(tile.plants, scatter_plants(*world_, coordinates));
          }
          in_sight_.push_back(&tile);
        } else if (!built && distance(middle, eye) < next_m &&
                   sight.view.sees(centre, tile_radius_m + ahead_of_need_m)) {
          next = coordinates;
          next_m = distance(middle, eye);
        }
      });
  // At 70 m/s and 60 fps, one in six frames keeps ahead of the car.
  if (next && ++frames_waited_ >= 6) {
    build(*next);
    frames_waited_ = 0;
  }
  std::ranges::sort(in_sight_, {},
                    [&](const Tile* tile) { return length_squared(tile->centre() - sight.eye); });
}

std::optional<Turf> Tiles::turf_near(Vec2 spot) const {
  constexpr float paved_m = 5.5f;  // a patch of grass, and a cell more
  const std::optional<Vec4> shape = shape_near(spot);
  if (!shape) return std::nullopt;
  return Turf{shape->x,
              std::min(shape->y - world_->file.road_style.shoulder_m(), shape->z) < -paved_m};
}

std::optional<Vec4> Tiles::shape_near(Vec2 spot) const {
  const Int2 coordinates = cell_of(spot, tile_m);
  const Tile& tile = ring_[ring_index(coordinates)];
  if (!holds(tile, coordinates)) return std::nullopt;
  const Int2 texel = cell_of(spot + land_cell_m / 2, land_cell_m) - coordinates * cells_per_tile;
  return tile.shape[texel.y * texels_per_tile + texel.x];
}

}  // namespace lowbeam
