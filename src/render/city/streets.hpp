#pragma once

#include "render/city/furniture.hpp"

namespace lowbeam {

// All of a city that is not a building, or the roads of a world with land and what lines them.
class StreetDrawer {
 public:
  StreetDrawer(QuadPool& pool, const World& world, const Tier& tier, Stage& stage,
               Signwriter& signwriter);

  void set_world(const World& world, const std::optional<Rectangle>& changed);
  // `vantage` is that of the sight's occlusion.
  void gather(const Sight& sight, const Vantage& vantage);
  // As `Scene::work_ahead`.
  bool work_ahead(const Sight& sight);

 private:
  uint32_t contents(const Sight& sight, const Vantage& vantage) const;
  void choose(const Sight& sight, const Vantage& vantage);
  void add_glows(const Sight& sight) const;

  StreetTiles tiles_;
  gpu::IndexRange run_;
  Batch* ground_;
  FixtureBatches fixtures_;
  FurnitureDrawer furniture_;

  // What was chosen stays, on the GPU too, until one of these changes.
  std::optional<uint32_t> renewals_;
  uint32_t contents_ = 0;
  std::vector<const Lamp*> glows_;
};

// For a LampField.
void add_street_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps);

}  // namespace lowbeam
