#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/city/quad_pool.hpp"
#include "render/stage.hpp"
#include "world/city/furniture.hpp"
#include "world/signals.hpp"

namespace lowbeam {

struct StreetTile {
  Square square;
  std::vector<Run> runs;
  std::vector<Slab> shelters;
  std::vector<Furnishing> things;
  std::vector<Signal> signals;  // one for each signal head among them, in order
  std::vector<Lamp> glows;
  std::vector<Signpost> signposts;
  Vec3 centre{0};  // of the box round all of it
  Vec3 half_m{0};
  uint32_t serial = 0;  // no two builds share one
};

// The streets round the eye, as a quadtree of squares that grow with their distance. Each is built
// a little before it is needed and freed a little after, so memory follows the view, not the map.
class StreetTiles {
 public:
  StreetTiles(const World& world, const Tier& tier, QuadPool& pool);

  // With no `changed`, it all has.
  void set_world(const World& world, const std::optional<Rectangle>& changed);
  void update(const Sight& sight);
  // Whether another update would change nothing, unless the eye had moved.
  bool is_settled() const { return next_ == nullptr && !has_built_; }

  // They cover the map out to the fog, less those that are neither near nor in sight. Nearest
  // first.
  std::span<const StreetTile* const> in_use() const { return in_use_; }
  // Within this distance of the eye, no square is above the level.
  float reach_of(int level) const { return reach_m_ * static_cast<float>(1 << level); }

 private:
  struct Node {
    Square square;
    std::unique_ptr<StreetTile> tile;
    std::vector<Node> quarters;
  };

  void visit(Node& node, const Sight& sight, bool is_used);
  void build(Node& node);
  void forget(Node& node, const std::optional<Rectangle>& changed);
  void drop_tile(Node& node);
  void release(Node& node);

  const World* world_;
  QuadPool* pool_;
  float full_reach_m_;
  float reach_m_;     // less where a map is so dense that the pool would overflow
  float farthest_m_;  // land is seen further than its roads need be
  std::vector<Node> roots_;
  std::vector<const StreetTile*> in_use_;
  Node* next_ = nullptr;  // the one to build ahead of need
  float next_rank_ = 0;
  bool has_built_ = false;
  uint32_t builds_ = 0;
};

}  // namespace lowbeam
