#include "render/land/terrain.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr int ring_patches = 12;
constexpr int ring_texels = ring_patches * terrain_patch_side;
constexpr int rings_a_row = 4;
static_assert(rings_a_row * ring_texels == terrain_map_side && terrain_levels == 2 * rings_a_row);
constexpr float ahead_of_need = 0.45f;  // of a patch
static_assert(2 * (tiers.back().terrain_patches + ahead_of_need) < ring_patches - 1);
constexpr int quarter_cells = terrain_patch_cells / 2;
constexpr float opaque_depth_m = 12;  // as water.wgsl has it

Int2 place_in_ring(Int2 coordinates) {
  return (coordinates % ring_patches + ring_patches) % ring_patches;
}

size_t slot_number(const PatchId& id) {
  const Int2 place = place_in_ring(id.coordinates);
  return (static_cast<size_t>(id.level) * ring_patches + place.y) * ring_patches + place.x;
}

// By which detail is chosen. It leaves out the land's own height, so that it is known before the
// land is, and is the same on both sides of a border.
float distance_from_eye(const Sight& sight, const PatchId& id) {
  return length(Vec2{std::max(0.0f, id.area().edge_distance(on_map(sight.eye))), sight.altitude_m});
}

void for_each_patch_within(Vec2 middle, float reach_m, int level, const auto& visit) {
  const float side_m = PatchId{.level = level}.side_m();
  for_each_cell(cell_of(middle - reach_m, side_m), cell_of(middle + reach_m, side_m),
                [&](Int2 coordinates) { visit(PatchId{coordinates, level}); });
}

}  // namespace

Terrain::Terrain(gpu::Device& device, const gpu::Texture& map, const Tier& tier, Stage& stage)
    : device_(&device),
      map_(&map),
      reach_m_(tier.terrain_patches * PatchId{}.side_m()),
      slots_(size_t{terrain_levels} * ring_patches * ring_patches),
      turfs_(size_t{ring_patches} * ring_patches),
      ground_(
          &stage.add_batch(Layer::Terrain, stage.add_grid(quarter_cells), Seen::ByEyeAndMirror)),
      water_(&stage.add_batch(Layer::Water, ground_->indices)) {}

void Terrain::set_world(const World& world, const std::optional<Rectangle>& changed) {
  world_ = &world;
  for (Slot& slot : slots_) {
    if (!slot.id) continue;
    Rectangle area = slot.id->area();
    area.half_m += 2 * slot.id->cell_m() + far_from_edge_m;
    if (!changed || changed->overlaps(area)) slot.id.reset();
  }
}

Terrain::Slot& Terrain::slot_of(const PatchId& id) { return slots_[slot_number(id)]; }

const Terrain::Slot& Terrain::built(const PatchId& id) {
  Slot& slot = slot_of(id);
  if (slot.id == id) return slot;
  const TerrainPatch patch = make_terrain_patch(*world_, id);
  slot.id = id;
  for_each_cell(Int2{0}, Int2{1}, [&](Int2 part) {
    Quarter& quarter = slot.quarters[part.y * 2 + part.x] = {{INFINITY, -INFINITY}};
    for_each_cell(part * quarter_cells, (part + 1) * quarter_cells, [&](Int2 corner) {
      const Vec4 shape = patch.shape[corner.y * terrain_patch_side + corner.x];
      quarter.heights_m = {std::min(quarter.heights_m.x, shape.x),
                           std::max({quarter.heights_m.y, shape.x, shape.y})};
      // The margins are for the parent's corners, which these become.
      quarter.has_ground |= shape.y - shape.x < opaque_depth_m + 0.1f * id.cell_m();
      quarter.has_water |= shape.y - shape.x > -0.1f * id.cell_m();
    });
  });
  for (size_t i = 0; id.level == 0 && i < patch.shape.size(); ++i) {
    turfs_[slot_number(id)][i] = {patch.shape[i].x,
                                  !is_open_ground(patch.shape[i], patch.cover[i])};
  }
  const Int2 origin = Int2{id.level % rings_a_row, id.level / rings_a_row} * ring_texels +
                      place_in_ring(id.coordinates) * terrain_patch_side;
  const Int2 size{terrain_patch_side};
  device_->write(*map_, {origin, size}, std::as_bytes(std::span(patch.shape)));
  device_->write(*map_, {origin + Int2{0, 2 * ring_texels}, size},
                 std::as_bytes(std::span(patch.cover)));
  has_built_ = true;
  return slot;
}

// NOLINTNEXTLINE(misc-no-recursion): it is a tree
void Terrain::visit(const PatchId& id, Sight& sight) {
  const Slot& slot = built(id);
  // Nearest first, so that hills hide what is behind them before it is shaded.
  const Int2 nearest{glm::greaterThan(on_map(sight.eye), id.area().centre)};
  for (int number = 0; number < 4; ++number) {
    const Int2 part = nearest ^ Int2{number % 2, number / 2};
    const auto [heights_m, has_ground, has_water] = slot.quarters[part.y * 2 + part.x];
    const Vec3 centre = at_height(id.spot(part * quarter_cells + quarter_cells / 2),
                                  (heights_m.x + heights_m.y) / 2);
    const float half_height_m = (heights_m.y - heights_m.x) / 2 + 2 * id.cell_m();
    if (!sight.view.sees(centre, length(at_height(Vec2{id.side_m() / 4}, half_height_m)))) continue;
    if (id.level > 0 && distance_from_eye(sight, id.quarter(part)) < reach_of(id.level - 1)) {
      visit(id.quarter(part), sight);
      continue;
    }
    const Vec4 instance{id.coordinates * terrain_patch_cells + part * quarter_cells, id.level, 0};
    if (has_ground) ground_->add({instance});
    if (has_water) water_->add({instance});
  }
}

void Terrain::build_ahead(const Sight& sight) {
  std::optional<PatchId> next;
  float next_share = 1;
  for (int level = 0; level < terrain_levels; ++level) {
    const float reach_m = std::min(reach_of(level), sight.view.reach_m()) +
                          ahead_of_need * PatchId{.level = level}.side_m();
    for_each_patch_within(on_map(sight.eye), reach_m, level, [&](const PatchId& id) {
      if (slot_of(id).id == id) return;
      const float share = distance_from_eye(sight, id) / reach_m;
      if (share >= next_share) return;
      next = id;
      next_share = share;
    });
  }
  if (next) built(*next);
}

void Terrain::gather(Sight& sight, FrameUniforms& frame) {
  frame.detail.x = reach_m_;
  frame.detail.y = sight.altitude_m;
  has_built_ = false;
  for_each_patch_within(
      on_map(sight.eye), sight.view.reach_m(), terrain_levels - 1, [&](const PatchId& id) {
        if (sight.view.sees(at_height(id.area().centre, sight.eye.y - sight.altitude_m),
                            id.side_m())) {
          visit(id, sight);
        }
      });
  sight.sees_water = !water_->data.empty();
  if (!has_built_) build_ahead(sight);
}

std::optional<Turf> Terrain::turf_near(Vec2 spot) const {
  const PatchId id{cell_of(spot, PatchId{}.side_m())};
  if (slots_[slot_number(id)].id != id) return std::nullopt;
  const Int2 corner =
      cell_of(spot + id.cell_m() / 2, id.cell_m()) - id.coordinates * terrain_patch_cells;
  return turfs_[slot_number(id)][corner.y * terrain_patch_side + corner.x];
}

}  // namespace lowbeam
