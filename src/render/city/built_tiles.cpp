#include "render/city/built_tiles.hpp"

#include <algorithm>
#include <utility>

#include "world/city/built.hpp"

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

}  // namespace

BuiltTiles::BuiltTiles(const World& world, const Tier& tier, QuadPool& pool)
    : world_(&world), tier_(&tier), pool_(&pool) {}

BuiltTiles::~BuiltTiles() {
  for (Node& root : roots_) release(root);
}

float BuiltTiles::distance_to(const Square& square) const {
  const float edge_m = square.edge_distance(on_map(view_->pose().position));
  return length(Vec2{std::max(edge_m, 0.0f), altitude_m_ * 0.7f});
}

// Within this distance of the eye, no square is above the level.
float BuiltTiles::reach_of(int level) const {
  if (level == top_level) return std::min(view_->reach_m(), max_sight_m * scale_);
  return tier_->woods_m * 0.36f * scale_ * static_cast<float>(1 << level);
}

bool BuiltTiles::is_wanted(const Square& square) const {
  const Vec3 middle = at_height(square.middle(), world_->ground.hill_height(square.middle()) + 20);
  return distance_to(square) < casts_shadows_m || view_->sees(middle, square.side_m() * 0.8f + 60);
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
  if (node.quarters.empty()) {
    for_each_cell(Int2{0}, Int2{1}, [&](Int2 part) {
      const Square quarter{square.coordinates * 2 + part, square.level - 1};
      if (!world_->built->is_bare(quarter)) node.quarters.push_back({quarter});
    });
  }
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

bool BuiltTiles::is_busy() const {
  return has_built_ || (runs_ > most_runs && scale_ > least_scale);
}

void BuiltTiles::update(const Frustum& view, float altitude_m) {
  view_ = &view;
  altitude_m_ = altitude_m;
  const float change = runs_ > most_runs ? -0.02f : runs_ < most_runs * 2 / 3 ? 0.004f : 0;
  scale_ = std::clamp(scale_ + change, least_scale, 1.0f);
  const Vec2 eye = on_map(view.pose().position);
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
  leaves_.clear();
  in_use_.clear();
  has_built_ = false;
  for (Node& root : roots_) visit(root);
  fill_leaves();
}

}  // namespace lowbeam
