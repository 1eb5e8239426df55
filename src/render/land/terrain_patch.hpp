#pragma once

#include <array>

#include "world/world.hpp"

namespace lowbeam {

// These are terrain_map.wgsl's too.
inline constexpr int terrain_levels = 8;
inline constexpr int terrain_patch_cells = 16;
inline constexpr int terrain_patch_side = terrain_patch_cells + 1;
inline constexpr float finest_terrain_cell_m = 2;

// A square of the land. Each level's cells are twice the size of the last's.
struct PatchId {
  Int2 coordinates{0};
  int level = 0;

  bool operator==(const PatchId&) const = default;
  float cell_m() const { return finest_terrain_cell_m * static_cast<float>(1 << level); }
  float side_m() const { return cell_m() * terrain_patch_cells; }
  Vec2 spot(Int2 corner) const {
    return Vec2{coordinates * terrain_patch_cells + corner} * cell_m();
  }
  Rectangle area() const {
    return {.centre = spot(Int2{terrain_patch_cells / 2}), .half_m = Vec2{side_m() / 2}};
  }
  PatchId quarter(Int2 part) const { return {coordinates * 2 + part, level - 1}; }
};

// Its corners, row by row, as terrain_map.wgsl reads them. Each depends only on its place and its
// level, so neighbours agree to the bit.
struct TerrainPatch {
  using Texels = std::array<Vec4, size_t{terrain_patch_side} * terrain_patch_side>;

  Texels shape;  // the ground's height; the water's; the x and z of a normal whose y is 1
  Texels cover;  // two sets of three bytes; the water's flow
};

// The ground is kept just under every road that is open to the sky, however coarse the level.
TerrainPatch make_terrain_patch(const World& world, const PatchId& id);

// Whether grass may grow at a corner.
bool is_open_ground(Vec4 shape, Vec4 cover);

}  // namespace lowbeam
