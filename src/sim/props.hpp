#pragma once

#include <vector>

#include "sim/car_spec.hpp"
#include "sim/loose_bodies.hpp"
#include "snapshot/snapshot.hpp"
#include "world/city/furniture.hpp"

namespace lowbeam {

// The small things in a city's streets. They are no part of the state until the car is about to
// touch one, which makes it a loose body. When that has to make way for another, it stands again.
class Props {
 public:
  explicit Props(const World& world) : world_(&world) {}

  void knock_over(const CarSpec& spec, const BodyState& car, uint32_t step, float dt_s,
                  LooseBodies& loose);

 private:
  struct Prop {
    uint32_t id;
    Pose pose;  // of its middle
    FurnitureKind kind;
  };
  struct Tile {
    Int2 coordinates;
    std::vector<Prop> props;
  };

  const Tile& tile_at(Int2 coordinates);

  const World* world_;
  std::vector<Tile> tiles_;
};

// As they were a moment ago.
void show_props(const LooseBodies& loose, float ago_s, std::vector<PropSnapshot>& props);

}  // namespace lowbeam
