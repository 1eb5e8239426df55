#include "render/city/street_tiles.hpp"

#include <algorithm>

#include "mesh/city/street_mesh.hpp"

namespace lowbeam {
namespace {

constexpr int top_level = 4;
constexpr float ahead_of_need_m = 48;
constexpr float overhang_m = 150;  // of a bridge's stays, past the square of their pylon
constexpr float casts_shadows_m = 200;

void measure(StreetTile& tile, const Square& square, float ground_m) {
  Vec3 low = at_height(square.low(), ground_m);
  Vec3 high = at_height(square.low() + square.side_m(), ground_m);
  const auto take = [&](Vec3 from, Vec3 to) {
    low = glm::min(low, from);
    high = glm::max(high, to);
  };
  for (const Run& run : tile.runs) take(run.low, run.high);
  for (const Lamp& lamp : tile.glows) {
    take(lamp.position - lamp.halo_m, lamp.position + lamp.halo_m);
  }
  for (const Furnishing& thing : tile.things) {
    const float size_m = thing.kind == Furniture::Crane ? 56 : 14;
    take(thing.pose.position - Vec3{size_m, 0, size_m}, thing.pose.position + size_m);
  }
  tile.centre = (low + high) / 2.0f;
  tile.half_m = (high - low) / 2.0f;
}

}  // namespace

StreetTiles::StreetTiles(const World& world, const Tier& tier, QuadPool& pool)
    : world_(&world),
      pool_(&pool),
      full_reach_m_(tier.woods_m * 0.6f),
      reach_m_(full_reach_m_),
      farthest_m_(2 * tier.draw_distance_m) {}

void StreetTiles::build(Node& node) {
  Furnished furnished = furnish(*world_, node.square);
  StreetMesh mesh;
  add_roads(mesh, *world_, node.square);
  if (!world_->has_land()) add_land(mesh, *world_, node.square);
  add_structures(mesh, furnished, node.square);
  std::erase_if(furnished.lamps, [](const Lamp& lamp) { return lamp.halo_m == 0; });
  node.tile = std::make_unique<StreetTile>(StreetTile{.square = node.square,
                                                      .runs = pool_->add(mesh.quads),
                                                      .things = std::move(furnished.things),
                                                      .glows = std::move(furnished.lamps),
                                                      .signposts = std::move(furnished.signposts)});
  StreetTile& tile = *node.tile;
  if (node.square.level <= 1) tile.shelters = std::move(mesh.shelters);
  const RoadGraph& roads = world_->roads();
  for (const Furnishing& thing : tile.things) {
    if (thing.kind != Furniture::SignalHead) continue;
    tile.signals.push_back(signal_of(roads, roads.junctions()[thing.junction], thing.arm));
  }
  measure(tile, node.square, world_->ground.hill_height(node.square.middle()));
  tile.serial = ++builds_;
  has_built_ = true;
}

void StreetTiles::drop_tile(Node& node) {
  if (node.tile) pool_->remove(node.tile->runs);
  node.tile.reset();
}

// NOLINTNEXTLINE(misc-no-recursion)
void StreetTiles::forget(Node& node, const std::optional<Rectangle>& changed) {
  constexpr float reach_m = 40;  // of what belongs to a square, past its edge
  const Rectangle area{.centre = node.square.middle(),
                       .half_m = Vec2{node.square.side_m() / 2 + reach_m}};
  if (!changed || changed->overlaps(area)) drop_tile(node);
  for (Node& quarter : node.quarters) forget(quarter, changed);
}

void StreetTiles::set_world(const World& world, const std::optional<Rectangle>& changed) {
  world_ = &world;
  for (Node& root : roots_) forget(root, changed);
}

void StreetTiles::release(Node& node) {  // NOLINT(misc-no-recursion): it is a tree
  for (Node& quarter : node.quarters) release(quarter);
  node.quarters.clear();
  drop_tile(node);
}

// NOLINTNEXTLINE(misc-no-recursion)
void StreetTiles::visit(Node& node, const Sight& sight, bool is_used) {
  const Square& square = node.square;
  const float edge_m =
      length(Vec2{std::max(0.0f, square.edge_distance(on_map(sight.eye))), sight.altitude_m});
  const float past_split_m = square.level == 0 ? INFINITY : edge_m - reach_of(square.level - 1);
  if (past_split_m > 2 * ahead_of_need_m) {
    for (Node& quarter : node.quarters) release(quarter);
    node.quarters.clear();
  } else if (past_split_m < ahead_of_need_m && node.quarters.empty()) {
    for_each_cell(Int2{0}, Int2{1}, [&](Int2 part) {
      node.quarters.push_back({{square.coordinates * 2 + part, square.level - 1}});
    });
  }
  for (Node& quarter : node.quarters) visit(quarter, sight, is_used && past_split_m < 0);
  if (past_split_m < -2 * ahead_of_need_m) drop_tile(node);
  if (past_split_m < -ahead_of_need_m || edge_m > sight.view.reach_m() + overhang_m) return;

  is_used = is_used && past_split_m >= 0;
  if (is_used && !node.tile) {
    const Vec3 half_m = at_height(Vec2{square.side_m() / 2 + 30},
                                  40 + (world_->has_land() ? square.side_m() / 2 : 0));
    const float height_m = 25 + world_->ground.hill_height(square.middle());
    const bool casts = edge_m < (sight.sun_casters != nullptr ? casts_shadows_m : tile_m);
    if (casts || sight.shows(at_height(square.middle(), height_m), half_m)) build(node);
  }
  if (node.tile) {
    if (is_used) in_use_.push_back(node.tile.get());
  } else if (edge_m < next_rank_) {
    next_ = &node;
    next_rank_ = edge_m;
  }
}

void StreetTiles::update(const Sight& sight) {
  reach_m_ = move_toward(
      reach_m_, full_reach_m_ * mix(0.3f, 1.0f, ramp(0.05f, 0.15f, pool_->share_free())), 1);
  const Vec2 eye = on_map(sight.eye);
  const float reach_m = std::min(sight.view.reach_m(), farthest_m_) + overhang_m;
  const float side_m = Square{.level = top_level}.side_m();
  std::erase_if(roots_, [&](Node& root) {
    const bool is_left_behind = root.square.edge_distance(eye) > reach_m + side_m / 2;
    if (is_left_behind) release(root);
    return is_left_behind;
  });
  // A flat city's land goes on past its map, but no road does.
  const Vec2 limit_m = world_->has_land() ? world_->file.size_m / 2.0f + tile_m : Vec2{INFINITY};
  for_each_cell(cell_of(glm::max(eye - reach_m, -limit_m), side_m),
                cell_of(glm::min(eye + reach_m, limit_m), side_m), [&](Int2 cell) {
                  const Square square{cell, top_level};
                  if (square.edge_distance(eye) < reach_m &&
                      std::ranges::find(roots_, square, &Node::square) == roots_.end()) {
                    roots_.push_back({square});
                  }
                });
  in_use_.clear();
  next_ = nullptr;
  next_rank_ = INFINITY;
  has_built_ = false;
  for (Node& root : roots_) visit(root, sight, true);
  if (next_ != nullptr && !has_built_) build(*next_);
  std::ranges::sort(in_use_, {}, [&](const StreetTile* tile) {
    return length_squared(tile->centre - sight.eye);
  });
}

}  // namespace lowbeam
