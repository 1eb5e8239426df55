#include "render/far_land.hpp"

#include "render/ground_grid.hpp"

namespace lowbeam {
namespace {

constexpr float cell_m = 32;
constexpr int patch_cells = 16;
constexpr int patch_texels = patch_cells + 1;
constexpr float patch_m = cell_m * patch_cells;
constexpr int ring_patches = 16;
static_assert(ring_patches * patch_texels <= far_land_rows &&
              (ring_patches - 1) * patch_m > 2 * max_sight_m);

// Beyond this far_trees.wgsl has thinned its six trees a cell to two.
constexpr float thinned_m = 1500;

}  // namespace

FarLand::FarLand(gpu::Device& device, const Ground& ground, const gpu::Texture& land_map,
                 Stage& stage)
    : device_(&device),
      ground_(&ground),
      land_map_(&land_map),
      ring_(size_t{ring_patches} * ring_patches),
      land_(&stage.add_batch(Layer::FarGround, stage.add_grid(patch_cells), Seen::ByEyeAndMirror)),
      dense_trees_(
          &stage.add_batch(Layer::FarTrees, stage.add_quads(6 * patch_cells * patch_cells))),
      thin_trees_(
          &stage.add_batch(Layer::FarTrees, stage.add_quads(2 * patch_cells * patch_cells))) {}

void FarLand::build(Patch& patch, Int2 coordinates) {
  std::vector<Vec4> texels;
  Vec2 heights_m{INFINITY, -INFINITY};
  const GroundGrid grid(*ground_, coordinates * patch_cells, patch_cells, cell_m);
  for_each_cell(Int2{0}, Int2{patch_cells}, [&](Int2 texel) {
    const GroundPoint& point = grid.at(texel);
    texels.emplace_back(point.height_m, grid.tilt(texel),
                        std::min(point.asphalt_edge_m, point.clearing_edge_m));
    heights_m = {std::min(heights_m.x, point.height_m), std::max(heights_m.y, point.height_m)};
  });
  const Int2 origin =
      (coordinates & (ring_patches - 1)) * patch_texels + Int2{0, first_far_land_row};
  device_->write(*land_map_, {origin, Int2{patch_texels}}, std::as_bytes(std::span(texels)));
  patch = {coordinates,
           at_height((Vec2{coordinates} + 0.5f) * patch_m, (heights_m.x + heights_m.y) / 2),
           length(Vec3{patch_m, heights_m.y - heights_m.x + 60, patch_m}) / 2};
}

void FarLand::gather(const Sight& sight) {
  if (sight.fog_end_m <= sight.tier->woods_m) return;
  const Vec2 eye = on_map(sight.eye);
  for_each_cell(cell_of(eye - sight.fog_end_m, patch_m), cell_of(eye + sight.fog_end_m, patch_m),
                [&](Int2 coordinates) {
                  const Int2 slot = coordinates & (ring_patches - 1);
                  Patch& patch = ring_[slot.y * ring_patches + slot.x];
                  const Vec2 middle = (Vec2{coordinates} + 0.5f) * patch_m;
                  if (patch.coordinates != coordinates) {
                    if (!sight.view.sees(at_height(middle, sight.eye.y), patch_m)) return;
                    build(patch, coordinates);
                  }
                  if (!sight.view.sees(patch.centre, patch.radius_m)) return;
                  const Vec4 instance{Vec2{coordinates * patch_cells},
                                      Vec2{slot * patch_texels + Int2{0, first_far_land_row}}};
                  land_->add({instance});
                  const float nearest_m =
                      Rectangle{.centre = middle, .half_m = Vec2{patch_m / 2}}.edge_distance(eye);
                  (nearest_m < thinned_m ? dense_trees_ : thin_trees_)->add({instance});
                });
}

}  // namespace lowbeam
