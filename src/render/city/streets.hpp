#pragma once

#include "render/city/furniture.hpp"

namespace lowbeam {

// All of a city that is not a building, or the roads of a world with land and what lines them.
class StreetDrawer {
 public:
  StreetDrawer(QuadPool& pool, const World& world, const Tier& tier, Stage& stage,
               Signwriter& signwriter);

  void set_world(const World& world, const std::optional<Rectangle>& changed) {
    tiles_.set_world(world, changed);
  }
  void gather(const Sight& sight);

 private:
  void gather_in_sight(const Sight& sight, const StreetTile& tile);

  StreetTiles tiles_;
  gpu::IndexRange run_;
  Batch* ground_;
  FixtureBatches fixtures_;
  FurnitureDrawer furniture_;
};

// For a LampField.
void add_street_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps);

}  // namespace lowbeam
