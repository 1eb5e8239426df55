#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mesh/city/built_mesh.hpp"
#include "render/city/quad_pool.hpp"
#include "world/cell_index.hpp"

namespace lowbeam {

struct BuiltTile {
  BuiltMesh mesh;  // without its quads, or any lamp that has no glare
  std::vector<Run> runs;
  Vec3 centre{0};  // of the box round all of it
  Vec3 half_m{0};
};

// What a world lists, as a quadtree of squares that grow with their distance. Buildings do not join
// up as streets do, so a square can stand in for its quarters while they are made, one a frame.
class BuiltTiles {
 public:
  BuiltTiles(const World& world, const Tier& tier, QuadPool& pool);

  // Forgets what an edit may have touched, or everything. Returns where that was, or nothing for
  // everywhere.
  std::optional<MapBox> set_world(const World& world, const std::optional<Rectangle>& changed);
  void update(const Frustum& view, float altitude_m);
  // Whether another update may have more to do, though the view is the same.
  bool is_busy() const { return has_built_ || is_overfull(); }
  // Nearest first.
  std::span<const BuiltTile* const> in_use() const { return in_use_; }

 private:
  struct Node {
    Square square;
    std::unique_ptr<BuiltTile> tile;
    std::vector<Node> quarters;  // those that are not bare
  };

  using Leaf = std::pair<float, Node*>;  // with its distance

  float distance_to(const Square& square) const;
  float reach_of(int level) const;
  bool is_wanted(const Square& square) const;
  bool is_overfull() const;
  void plant_roots();
  void forget(Node& node, const MapBox& area);
  void add_quarters(Node& node) const;
  bool split(Node& node);
  void visit(Node& node);
  void fill_leaves();
  void build(Node& node);
  void drop_tile(Node& node);
  void release(Node& node);

  const World* world_;
  std::shared_ptr<const Built> built_;  // outlives its world, to show what an edit has moved
  const Tier* tier_;
  QuadPool* pool_;
  const Frustum* view_ = nullptr;
  float altitude_m_ = 0;
  float scale_ = 1;  // of every distance; less where a town is too dense for the pool
  size_t runs_ = 0;
  std::vector<Node> roots_;
  std::vector<Leaf> leaves_;
  std::vector<const BuiltTile*> in_use_;
  bool has_built_ = false;
};

}  // namespace lowbeam
