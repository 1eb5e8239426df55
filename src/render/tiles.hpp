#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/grass.hpp"
#include "world/woods.hpp"

namespace lowbeam {

inline constexpr float land_cell_m = 2;
inline constexpr int cells_per_tile = 32;

// The land map holds the far land too, below the tiles.
inline constexpr int first_far_land_row = 792;
inline constexpr int far_land_rows = 272;

struct Placement {
  Vec3 position;
  float scale;
  Quat rotation;
  float shade;  // no two are quite the same colour
  uint32_t kind;
};

float shade_of(const Scattered& thing);

struct Tile {
  Int2 coordinates{0};
  bool is_built = false;
  float lowest_m = 0;
  float highest_m = 0;
  std::vector<Vec4> shape;  // as land.wgsl's `land_shape`, row by row
  std::vector<Placement> trees;
  std::vector<Placement> boulders;
  std::vector<Placement> plants;
  bool has_plants = false;  // they are scattered only once the eye is near
  std::vector<Placement> posts;

  Vec3 centre() const {
    return at_height((Vec2{coordinates} + 0.5f) * tile_m, (lowest_m + highest_m) / 2);
  }
};

// The tiles round the eye, in a ring of slots that the far side of the world reuses, so memory
// follows the view and not the map. It also keeps their ground on the GPU, unless the world has
// land, whose ground is Terrain's.
class Tiles {
 public:
  Tiles(gpu::Device& device, const World& world);

  // With no `changed`, it all has.
  void set_world(const World& world, const std::optional<Rectangle>& changed);
  // Builds any tile that is in sight now, and now and then one more that soon may be.
  void update(const Sight& sight);

  // Nearest first.
  std::span<const Tile* const> in_sight() const { return in_sight_; }
  // At the nearest texel, if its tile is built.
  std::optional<Turf> turf_near(Vec2 spot) const;
  // The same as `land_shape`.
  std::optional<Vec4> shape_near(Vec2 spot) const;
  const gpu::Texture& land_map() const { return *land_map_; }

 private:
  void build(Int2 coordinates);
  void build_ground(Tile& tile);

  gpu::Device* device_;
  const World* world_;
  std::unique_ptr<gpu::Texture> land_map_;
  std::vector<Tile> ring_;
  std::vector<const Tile*> in_sight_;
  int frames_waited_ = 0;
};

}  // namespace lowbeam
