#pragma once

#include <span>
#include <vector>

#include "physics/rigid_world.hpp"
#include "world/woods.hpp"

namespace lowbeam {

// The world's solid things as obstacles, made tile by tile as the car needs them.
class Scenery {
 public:
  Scenery(const World& world, RigidWorld& physics);

  // In an order that depends on the arguments alone. Valid until the next call.
  std::span<const Obstacle> near(Vec2 centre, float reach_m);
  // Makes one of the tiles that such a call would need, so that it need not make several at once.
  void prepare(Vec2 centre, float reach_m);

 private:
  struct Solid {
    Obstacle obstacle;
    float radius_m;  // on the map
  };
  struct Tile {
    Int2 coordinates{0};
    uint64_t last_used = 0;
    std::vector<Solid> solids;
  };

  const Tile& tile_at(Int2 coordinates);
  float widest_m() const;

  const World* world_;
  std::array<HullId, boulder_kinds> boulder_hulls_;
  std::vector<Solid> site_solids_;
  std::vector<Tile> tiles_;  // the one unused for longest makes way
  uint64_t uses_ = 0;
  std::vector<Obstacle> found_;
};

}  // namespace lowbeam
