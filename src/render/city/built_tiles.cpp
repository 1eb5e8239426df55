#include "render/city/built_tiles.hpp"

#include <algorithm>
#include <utility>

#include "world/city/built.hpp"
#include "world/city/outline.hpp"

namespace lowbeam {
namespace {

constexpr int top_level = 4;
constexpr size_t most_runs = 4200;  // about half of the pool; the streets need the rest
constexpr float least_scale = 0.4f;
constexpr float casts_shadows_m = 160;

void measure(BuiltTile& tile) {
  Vec3 low{INFINITY};
  Vec3 high{-INFINITY};
  for (const Run& run : tile.runs) {
    low = glm::min(low, run.low);
    high = glm::max(high, run.high);
  }
  for (const Lamp& lamp : tile.mesh.lamps) {
    const float reach_m = lamp.halo_m + street_lamp_bulb.y;  // down to the foot of its post
    low = glm::min(low, lamp.position - reach_m);
    high = glm::max(high, lamp.position + lamp.halo_m + street_lamp_bulb.z);
  }
  if (low.y > high.y) return;
  tile.centre = (low + high) / 2.0f;
  tile.half_m = (high - low) / 2.0f;
}

// A village's houses may shift all along a road that was changed in one place.
void hold_differences(MapBox& area, std::span<const House> before, std::span<const House> after) {
  const auto is_same = [](const House& a, const House& b) {
    return a.walls.centre == b.walls.centre;
  };
  const auto hold_missing = [&](std::span<const House> houses, std::span<const House> others) {
    auto next = others.begin();  // both lists keep one order
    for (const House& house : houses) {
      const auto found = std::find_if(next, others.end(),
                                      [&](const House& other) { return is_same(house, other); });
      if (found == others.end()) {
        area.hold(house.plot.centre, length(house.plot.half_m));
      } else {
        next = found;
      }
    }
  };
  hold_missing(before, after);
  hold_missing(after, before);
}

}  // namespace

BuiltTiles::BuiltTiles(const World& world, const Tier& tier, QuadPool& pool)
    : world_(&world), built_(world.built), tier_(&tier), pool_(&pool) {}

std::optional<MapBox> BuiltTiles::set_world(const World& world,
                                            const std::optional<Rectangle>& changed) {
  world_ = &world;
  const std::shared_ptr<const Built> before = std::exchange(built_, world.built);
  in_use_.clear();
  has_built_ = true;
  if (!changed || before->spec().style != built_->spec().style) {
    for (Node& root : roots_) release(root);
    view_ = nullptr;
    scale_ = 1;
    return std::nullopt;
  }
  // A building's guessed height depends on how many others are within two tiles.
  const bool is_recounted = before->spec().buildings.size() != built_->spec().buildings.size();
  MapBox area = box_round({ring_of(*changed)}, is_recounted ? 2 * tile_m : 12);
  hold_differences(area, before->houses(), built_->houses());
  for (Node& root : roots_) forget(root, area);
  return area;
}

void BuiltTiles::forget(Node& node, const MapBox& area) {  // NOLINT(misc-no-recursion)
  const auto touches = [&](Vec2 centre, Vec2 half_m) {
    return distance(glm::clamp(centre, area.low - half_m, area.high + half_m), centre) == 0;
  };
  const bool is_touched = touches(node.square.middle(), Vec2{node.square.side_m() / 2});
  if (is_touched || (node.tile && touches(on_map(node.tile->centre), on_map(node.tile->half_m)))) {
    drop_tile(node);
  }
  if (is_touched && !node.quarters.empty()) add_quarters(node);
  for (Node& quarter : node.quarters) forget(quarter, area);
}

void BuiltTiles::add_quarters(Node& node) const {
  for_each_cell(Int2{0}, Int2{1}, [&](Int2 part) {
    const Square quarter{node.square.coordinates * 2 + part, node.square.level - 1};
    if (!built_->is_bare(quarter) &&
        std::ranges::count(node.quarters, quarter, &Node::square) == 0) {
      node.quarters.push_back({quarter});
    }
  });
}

float BuiltTiles::distance_to(const Square& square) const {
  const float edge_m = square.edge_distance(on_map(view_->pose().position));
  return length(Vec2{std::max(edge_m, 0.0f), altitude_m_});
}

// Within this distance of the eye, no square is above the level.
float BuiltTiles::reach_of(int level) const {
  if (level == top_level) return std::min(view_->reach_m(), max_sight_m * scale_);
  return tier_->woods_m * 0.36f * scale_ * static_cast<float>(1 << level);
}

bool BuiltTiles::is_wanted(const Square& square) const {
  const Vec3 middle = at_height(square.middle(), world_->ground.hill_height(square.middle()) + 20);
  return distance_to(square) < casts_shadows_m || view_->sees(middle, square.side_m() * 0.75f + 30);
}

void BuiltTiles::build(Node& node) {
  node.tile = std::make_unique<BuiltTile>(BuiltTile{mesh_built(*world_, node.square)});
  BuiltTile& tile = *node.tile;
  tile.runs = pool_->add(std::exchange(tile.mesh.quads, {}));
  std::erase_if(tile.mesh.lamps, [](const Lamp& lamp) { return lamp.halo_m == 0; });
  measure(tile);
  runs_ += tile.runs.size();
  has_built_ = true;
}

void BuiltTiles::drop_tile(Node& node) {
  if (!node.tile) return;
  pool_->remove(node.tile->runs);
  runs_ -= node.tile->runs.size();
  node.tile.reset();
}

void BuiltTiles::release(Node& node) {  // NOLINT(misc-no-recursion): it is a tree
  for (Node& quarter : node.quarters) release(quarter);
  node.quarters.clear();
  drop_tile(node);
}

// Returns whether its quarters are ready to take over.
bool BuiltTiles::split(Node& node) {
  const Square& square = node.square;
  if (node.quarters.empty()) add_quarters(node);
  if (!node.tile || distance_to(square) < 0.6f * reach_of(square.level - 1)) return true;
  const auto missing = std::ranges::find_if(node.quarters, [this](const Node& quarter) {
    return !quarter.tile && is_wanted(quarter.square);
  });
  if (missing == node.quarters.end()) return true;
  if (!has_built_) build(*missing);
  return false;
}

void BuiltTiles::visit(Node& node) {  // NOLINT(misc-no-recursion)
  const Square& square = node.square;
  const float distance_m = distance_to(square);
  const float reluctance_m = node.quarters.empty() ? 0 : 30;
  const bool is_near = square.level > 0 && distance_m < reach_of(square.level - 1) + reluctance_m;
  const bool must_wait = !node.tile && !node.quarters.empty() && has_built_;
  if (is_near ? split(node) : must_wait) {
    drop_tile(node);
    for (Node& quarter : node.quarters) visit(quarter);
    return;
  }
  if (!is_near) {
    for (Node& quarter : node.quarters) release(quarter);
    node.quarters.clear();
  }
  leaves_.emplace_back(distance_m, &node);
}

// What is near has first call on the pool.
void BuiltTiles::fill_leaves() {
  std::ranges::sort(leaves_, {}, &Leaf::first);
  for (const auto& [distance_m, node] : leaves_) {
    if (node->tile && runs_ > most_runs * 3 / 4 && !is_wanted(node->square)) drop_tile(*node);
  }
  for (const auto& [distance_m, node] : leaves_) {
    const bool has_room = runs_ <= most_runs || node->square.level <= last_level_with_trimmings;
    const bool has_time = !has_built_ && runs_ < most_runs / 2;
    if (!node->tile && has_room && (has_time || is_wanted(node->square))) build(*node);
    if (node->tile) in_use_.push_back(node->tile.get());
  }
}

bool BuiltTiles::is_overfull() const { return runs_ > most_runs && scale_ > least_scale; }

void BuiltTiles::plant_roots() {
  const Vec2 eye = on_map(view_->pose().position);
  const float reach_m = reach_of(top_level);
  const float side_m = Square{.level = top_level}.side_m();
  std::erase_if(roots_, [&](Node& root) {
    const bool is_left_behind = root.square.edge_distance(eye) > reach_m + tile_m;
    if (is_left_behind) release(root);
    return is_left_behind;
  });
  for_each_cell(cell_of(eye - reach_m, side_m), cell_of(eye + reach_m, side_m), [&](Int2 cell) {
    const Square square{cell, top_level};
    if (square.edge_distance(eye) < reach_m && !world_->built->is_bare(square) &&
        std::ranges::find(roots_, square, &Node::square) == roots_.end()) {
      roots_.push_back({square});
    }
  });
}

void BuiltTiles::update(const Frustum& view, float altitude_m) {
  const bool is_first = std::exchange(view_, &view) == nullptr;
  altitude_m_ = altitude_m;
  if (runs_ > most_runs) scale_ = std::max(scale_ - 0.02f, least_scale);
  if (runs_ < most_runs * 2 / 3) scale_ = std::min(scale_ + 0.004f, 1.0f);
  for (;;) {
    plant_roots();
    leaves_.clear();
    in_use_.clear();
    has_built_ = false;
    for (Node& root : roots_) visit(root);
    fill_leaves();
    if (!is_first || !is_overfull()) return;
    // The first picture cannot wait for the scale to settle.
    scale_ = std::max(scale_ * 0.63f, least_scale);
    for (Node& root : roots_) release(root);
  }
}

}  // namespace lowbeam
