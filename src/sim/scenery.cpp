#include "sim/scenery.hpp"

#include "mesh/props.hpp"
#include "world/city/furniture.hpp"
#include "world/city/walls.hpp"
#include "world/city/yards.hpp"

namespace lowbeam {
namespace {

constexpr size_t most_tiles = 128;
constexpr float widest_scattered_m = 3;
constexpr float boulder_radius = 1.35f;  // before scaling

}  // namespace

Scenery::Scenery(const World& world, RigidWorld& physics) : world_(&world) {
  for (uint32_t kind = 0; kind < boulder_kinds; ++kind) {
    std::vector<Vec3> points;
    for (const Vertex& vertex : make_boulder(kind).vertices) points.push_back(vertex.position);
    boulder_hulls_[kind] = physics.add_hull(points);
  }
  for (const Site& site : world.sites) {
    for (const Part& part : site.parts) {
      if (!part.solid) continue;
      const auto shape =
          part.shape == PartShape::Column ? ObstacleShape::Column : ObstacleShape::Box;
      site_solids_.push_back({{shape, part.pose, part.half_m}, length(on_map(part.half_m))});
    }
  }
}

const Scenery::Tile& Scenery::tile_at(Int2 coordinates) {
  const auto kept = std::ranges::find(tiles_, coordinates, &Tile::coordinates);
  if (kept != tiles_.end()) {
    kept->last_used = ++uses_;
    return *kept;
  }
  Tile& tile = tiles_.size() < most_tiles ? tiles_.emplace_back()
                                          : *std::ranges::min_element(tiles_, {}, &Tile::last_used);
  tile.coordinates = coordinates;
  tile.last_used = ++uses_;
  tile.solids.clear();
  for (const Scattered& tree : scatter_trees(*world_, coordinates)) {
    const float radius_m = trunk_radius_m(tree);
    const float height_m = tree_kinds[tree.kind].height_m * tree.scale;
    const Pose pose{tree.position + up_axis * (height_m / 2 - 1)};
    tile.solids.push_back(
        {{ObstacleShape::Column, pose, {radius_m, height_m / 2, radius_m}}, radius_m});
  }
  for (const Scattered& rock : scatter_boulders(*world_, coordinates)) {
    const Pose pose{rock.position, turn_about(up_axis, rock.yaw)};
    tile.solids.push_back({{ObstacleShape::Hull, pose, Vec3{rock.scale}, boulder_hulls_[rock.kind]},
                           rock.scale * boulder_radius});
  }
  for (const auto& [pose, half_m] : solids_of(furnish(*world_, {coordinates}))) {
    tile.solids.push_back({{ObstacleShape::Box, pose, half_m}, length(half_m)});
  }
  const auto add_mass = [&](const Mass& mass) {
    const auto& [footprint, bottom_m, top_m] = mass;
    const Pose pose{at_height(footprint.centre, (bottom_m + top_m) / 2),
                    turn_about(up_axis, yaw_of(footprint.forward))};
    tile.solids.push_back(
        {{ObstacleShape::Box, pose, at_height(footprint.half_m, (top_m - bottom_m) / 2)},
         length(footprint.half_m)});
  };
  for (const Building& building : world_->city.buildings_in(coordinates)) {
    Masses masses = masses_of(building);
    masses.boxes[0].bottom_m -= building.plinth_m;
    std::ranges::for_each(masses, add_mass);
  }
  std::ranges::for_each(walls_in(*world_, coordinates), add_mass);
  std::ranges::for_each(built_solids_in(*world_, coordinates), add_mass);
  return tile;
}

float Scenery::widest_m() const {
  if (world_->has_city() || world_->roads().has_levels()) return building_reach_m;
  return world_->built->entries().empty() ? widest_scattered_m : built_solid_reach_m;
}

void Scenery::prepare(Vec2 centre, float reach_m) {
  bool has_made = false;
  for_each_cell(cell_of(centre - reach_m - widest_m(), tile_m),
                cell_of(centre + reach_m + widest_m(), tile_m), [&](Int2 tile) {
                  if (has_made) return;
                  has_made = std::ranges::find(tiles_, tile, &Tile::coordinates) == tiles_.end();
                  tile_at(tile);
                });
}

std::span<const Obstacle> Scenery::near(Vec2 centre, float reach_m) {
  const Int2 low = cell_of(centre - reach_m - widest_m(), tile_m);
  const Int2 high = cell_of(centre + reach_m + widest_m(), tile_m);
  found_.clear();
  const auto gather = [&](const std::vector<Solid>& solids) {
    for (const Solid& solid : solids) {
      if (length_squared(on_map(solid.obstacle.pose.position) - centre) <
          square(reach_m + solid.radius_m)) {
        found_.push_back(solid.obstacle);
      }
    }
  };
  gather(site_solids_);
  for_each_cell(low, high, [&](Int2 tile) { gather(tile_at(tile).solids); });
  return found_;
}

}  // namespace lowbeam
