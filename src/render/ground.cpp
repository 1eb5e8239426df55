#include "render/ground.hpp"

namespace lowbeam {
namespace {

constexpr int patch_cells = 16;

}  // namespace

GroundDrawer::GroundDrawer(Stage& stage)
    : patches_(&stage.add_batch(Layer::Ground, stage.add_grid(patch_cells))) {}

void GroundDrawer::gather(const Sight& sight, const Tiles& tiles) {
  constexpr float half_m = patch_cells * land_cell_m / 2;
  for (const Tile* tile : tiles.in_sight()) {
    const float radius_m = length(Vec3{half_m, (tile->highest_m - tile->lowest_m) / 2, half_m});
    for_each_cell(Int2{0}, Int2{cells_per_tile / patch_cells - 1}, [&](Int2 patch) {
      const Vec2 first_cell{tile->coordinates * cells_per_tile + patch * patch_cells};
      if (sight.view.sees(at_height(first_cell * land_cell_m + half_m, tile->centre().y),
                          radius_m)) {
        patches_->add({{first_cell, 0, 0}});
      }
    });
  }
}

}  // namespace lowbeam
