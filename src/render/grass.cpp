#include "render/grass.hpp"

#include "world/cells.hpp"

namespace lowbeam {
namespace {

constexpr int patch_side = 10;
constexpr float patch_m = patch_side * grass_cell_m;
constexpr float patch_radius_m = patch_m * 0.71f + 0.3f;
constexpr float lattice_reach_m = grass_lattice_cells * grass_cell_m / 2;

// A far blade is one triangle, and a near one bends at its middle.
std::vector<uint32_t> blade_indices(int blades, bool bent) {
  constexpr uint32_t blade_vertices = 5;
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < blades * patch_side * patch_side * blade_vertices; a += blade_vertices) {
    if (bent) {
      indices.insert(indices.end(), {a, a + 1, a + 2, a + 2, a + 1, a + 3, a + 2, a + 3, a + 4});
    } else {
      indices.insert(indices.end(), {a, a + 1, a + 4});
    }
  }
  return indices;
}

}  // namespace

GrassDrawer::GrassDrawer(Stage& stage, const Tier& tier, Layer layer) {
  for (const int share : {8, 4, 2, 1}) {
    const int blades = (tier.grass_blades + share - 1) / share;
    const gpu::IndexRange indices = stage.add_indices(blade_indices(blades, share == 1));
    densities_.push_back({static_cast<float>(blades), &stage.add_batch(layer, indices)});
  }
}

void GrassDrawer::gather(const Sight& sight,
                         const std::function<std::optional<Turf>(Vec2)>& turf_near,
                         FrameUniforms& frame) {
  // Most of the lattice is spent in front of the eye.
  const Vec2 centre = on_map(sight.eye + sight.view.pose().forward() * (lattice_reach_m - 9));
  const Int2 origin = cell_of(centre, grass_cell_m) - grass_lattice_cells / 2;
  const auto full_blades = static_cast<float>(sight.tier->grass_blades);
  const float lush_m = sight.tier->lush_m * sight.detail;
  frame.grass = {centre - on_map(sight.eye), full_blades, lush_m};
  frame.road.z = std::sqrt(24 / full_blades);

  for_each_cell(Int2{0}, Int2{grass_lattice_cells / patch_side - 1}, [&](Int2 patch) {
    const Vec2 first_cell{origin + patch * patch_side};
    const Vec2 middle = first_cell * grass_cell_m + patch_m / 2;
    if (distance(middle, centre) > lattice_reach_m + patch_radius_m) return;
    const std::optional<Turf> turf = turf_near(middle);
    if (!turf || turf->is_bare ||
        !sight.view.sees(at_height(middle, turf->height_m), patch_radius_m + 1))
      return;
    const float nearest_m = std::max(distance(middle, on_map(sight.eye)) - patch_radius_m, lush_m);
    const float blades = full_blades * (lush_m / nearest_m);
    std::ranges::find_if(densities_, [&](const Density& d) {
      return d.blades >= blades;
    })->patches->add({{first_cell, 0, 0}});
  });
}

}  // namespace lowbeam
