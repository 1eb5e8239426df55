#include "render/land/terrain_patch.hpp"

#include <algorithm>
#include <vector>

#include "world/city/built.hpp"
#include "world/flora.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr int grid_side = terrain_patch_side + 2;
constexpr int last_level_with_holes = 1;
constexpr float driest_m = 60;  // the water is never further than this under the ground
constexpr float under_paving_m = 0.16f;
constexpr float least_byte_m = -8;
constexpr float metres_a_byte = 0.1f;

uint32_t byte_of_distance(float metres) {
  return static_cast<uint32_t>(
      std::clamp((metres - least_byte_m) / metres_a_byte + 0.5f, 0.0f, 255.0f));
}

float packed(uint32_t low, uint32_t middle, uint32_t high) {
  return static_cast<float>(low | middle << 8 | high << 16);
}

struct Node {
  GroundPoint ground;
  float lowered_m = 0;
  float bore_edge_m = far_from_edge_m;  // to a tunnel's walls, on the map
  float tunnel_floor_m = -INFINITY;
};

// It works on one more corner all round, for slopes and for roads that cross the border.
class PatchMaker {
 public:
  PatchMaker(const World& world, const PatchId& id) : world_(&world), id_(id) {
    nodes_.reserve(size_t{grid_side} * grid_side);
    for_each_cell(Int2{-1}, Int2{terrain_patch_side},
                  [&](Int2 corner) { nodes_.push_back({measure(id.spot(corner))}); });
    const RoadGraph& roads = world.roads();
    const float reach_m = id.side_m() * 0.71f + 3 * id.cell_m() + roads.widest_m() + 6;
    const uint32_t stride = 1U << std::max(0, id.level - 2);
    roads.for_each_near(id.area().centre, reach_m, [&](uint32_t i, float) {
      if (i % stride != 0) return;
      if (roads.samples()[i].level != Level::Tunnel) {
        clear_road(roads.samples()[i], roads.profile_at(i));
      } else if (id.level <= last_level_with_holes) {
        bore(i);
      }
    });
  }

  TerrainPatch make() {
    TerrainPatch patch{};
    for_each_cell(Int2{0}, Int2{terrain_patch_cells}, [&](Int2 corner) {
      const size_t texel = corner.y * terrain_patch_side + corner.x;
      patch.shape[texel] = shape_at(corner);
      patch.cover[texel] = cover_at(corner, patch.shape[texel].x);
    });
    return patch;
  }

 private:
  Node& node(Int2 corner) { return nodes_[(corner.y + 1) * grid_side + corner.x + 1]; }

  // A river that is narrower than a cell would break into pools, so it takes any corner near it.
  GroundPoint measure(Vec2 spot) const {
    const Ground& ground = world_->ground;
    GroundPoint point = ground.at(spot);
    if (id_.level < 2 || id_.level > 4 || point.depth_m() > 0 ||
        world_->file.water.rivers.empty() || ground.water_at(spot).flow_m_s == Vec2{0}) {
      return point;
    }
    for_each_cell(Int2{-1}, Int2{1}, [&](Int2 step) {
      const GroundPoint near = ground.at(spot + Vec2{step} * (id_.cell_m() * 0.3f));
      if (near.depth_m() <= std::max(point.depth_m(), 0.0f)) return;
      point.height_m = near.height_m;
      point.water_m = near.water_m;
    });
    return point;
  }

  // Lowers the corners of the triangle over `spot`, each by a share of its excess, until the
  // triangle passes under `height_m` there.
  void keep_under(Vec2 spot, float height_m) {
    const Vec2 place = spot / id_.cell_m();
    const Vec2 within = glm::fract(place);
    const Int2 low = cell_of(place, 1) - id_.coordinates * terrain_patch_cells;
    if (std::min(low.x, low.y) < -1 || std::max(low.x, low.y) > terrain_patch_cells) return;
    const std::array corners{
        &node(low), &node(low + (within.x > within.y ? Int2{1, 0} : Int2{0, 1})), &node(low + 1)};
    const float most = std::max(within.x, within.y);
    const float least = std::min(within.x, within.y);
    const Vec3 weights{1 - most, most - least, least};
    const Vec3 above_m = Vec3{corners[0]->ground.height_m, corners[1]->ground.height_m,
                              corners[2]->ground.height_m} -
                         height_m;
    const float excess_m = dot(weights, above_m);
    if (excess_m <= 0) return;
    const Vec3 lowered_m =
        glm::max(above_m, 0.0f) * (excess_m / dot(weights, glm::max(above_m, 0.0f)));
    for (int i = 0; i < 3; ++i) {
      corners[i]->lowered_m = std::max(corners[i]->lowered_m, lowered_m[i]);
    }
  }

  void clear_road(const RoadSample& sample, const RoadProfile& profile) {
    const float half_m = profile.half_width_m() + std::max(profile.pavement_m - 0.5f, 0.0f);
    const float margin_m = 0.03f + 0.015f * id_.cell_m();
    const int steps = static_cast<int>(std::ceil(1.4f * half_m / id_.cell_m()));
    for (int across = -steps; across <= steps; ++across) {
      for (int along = 0; along < (id_.level == 0 ? 2 : 1); ++along) {
        const Vec2 spot = sample.position + sample.left() * (half_m * ratio(across, steps)) +
                          sample.forward * (sample_spacing_m * ratio(along, 2));
        keep_under(spot, sample.surface_height(spot) - margin_m);
      }
    }
  }

  void bore(uint32_t sample) {
    const RoadGraph& roads = world_->roads();
    const Vec2 middle = roads.samples()[sample].position;
    const float reach_m = roads.profile_at(sample).half_width_m() + 2 * id_.cell_m();
    const Int2 first = id_.coordinates * terrain_patch_cells;
    for_each_cell(
        glm::max(cell_of(middle - reach_m, id_.cell_m()) - first, 0),
        glm::min(cell_of(middle + reach_m, id_.cell_m()) + 1 - first, terrain_patch_cells),
        [&](Int2 corner) {
          const float edge_m = roads.edge_distance(sample, id_.spot(corner));
          if (edge_m >= node(corner).bore_edge_m) return;
          node(corner).bore_edge_m = edge_m;
          node(corner).tunnel_floor_m = roads.samples()[sample].height_m;
        });
  }

  // Dry corners take the level of the water beside them, so that it meets its banks flat.
  float water_at(Int2 corner, float height_m) {
    const GroundPoint& here = node(corner).ground;
    if (here.depth_m() > 0) return here.water_m;
    // A lake's or a river's level ends a little way from its shore, so it is made to fall away
    // first.
    const bool is_sea = here.water_m == world_->file.water.level_m;
    const float fall_m = is_sea ? 0 : 0.06f * square(std::max(here.water_edge_m - 4, 0.0f));
    float water_m = std::max(here.water_m - fall_m, height_m - driest_m);
    for_each_cell(corner - 1, corner + 1, [&](Int2 other) {
      const GroundPoint& there = node(other).ground;
      if (there.depth_m() > 0) water_m = std::max(water_m, there.water_m);
    });
    return std::min(water_m, height_m - 0.02f);
  }

  Vec4 shape_at(Int2 corner) {
    const GroundPoint& ground = node(corner).ground;
    const float paving_m = std::min(ground.asphalt_edge_m, ground.pavement_edge_m);
    const float height_m =
        ground.height_m - std::max(node(corner).lowered_m, under_paving_m * ramp(0, -1, paving_m));
    const auto fall_m = [&](Int2 step) {
      return node(corner - step).ground.height_m - node(corner + step).ground.height_m;
    };
    return {height_m, water_at(corner, height_m),
            Vec2{fall_m({1, 0}), fall_m({0, 1})} / (2 * id_.cell_m())};
  }

  Vec4 cover_at(Int2 corner, float height_m) {
    const Node& here = node(corner);
    const Vec2 spot = id_.spot(corner);
    const Ground& ground = world_->ground;
    // A verge that is narrower than a cell would show as blots.
    const float blur_m = 0.6f * (id_.cell_m() - finest_terrain_cell_m);
    const bool is_dry = here.ground.depth_m() <= 0;
    const float woods =
        is_dry && height_m < tree_line_m(*world_) ? woodedness_at(*world_, spot) : 0;
    const float built_m = is_dry ? distance_to_building(*world_, spot, 12) : 12;
    return {packed(byte_of_distance(here.ground.asphalt_edge_m + blur_m),
                   byte_of_distance(std::min(here.ground.concrete_edge_m,
                                             here.ground.pavement_edge_m + 0.8f + blur_m)),
                   byte_of_distance(built_m)),
            packed(byte_of_distance(here.bore_edge_m - barrier_width_m / 2),
                   byte_of_distance(height_m - here.tunnel_floor_m - headroom_m - 0.4f),
                   static_cast<uint32_t>(woods * 255)),
            here.ground.depth_m() > -6 ? ground.water_at(spot).flow_m_s : Vec2{0}};
  }

  const World* world_;
  PatchId id_;
  std::vector<Node> nodes_;
};

}  // namespace

TerrainPatch make_terrain_patch(const World& world, const PatchId& id) {
  return PatchMaker(world, id).make();
}

bool is_open_ground(Vec4 shape, Vec4 cover) {
  const auto edges = static_cast<uint32_t>(cover.x);
  const uint32_t least = std::min({edges & 255, edges >> 8 & 255, edges >> 16});
  return shape.x > shape.y - 1 && least > byte_of_distance(-3);
}

}  // namespace lowbeam
