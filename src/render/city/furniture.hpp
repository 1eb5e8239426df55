#pragma once

#include "render/city/fixture_batches.hpp"
#include "render/city/street_tiles.hpp"
#include "render/lettering.hpp"

namespace lowbeam {

// Lamp posts, signals, trees, cranes and the rest. Their models lie in the quad pool, so all kinds
// share their draws.
class FurnitureDrawer {
 public:
  FurnitureDrawer(Stage& stage, Signwriter& signwriter, const World& world, QuadPool& pool,
                  FixtureBatches fixtures);

  void gather(const Sight& sight, const StreetTiles& tiles, const StreetTile& tile) const;
  void gather_shadows(const Sight& sight, const StreetTile& tile) const;
  // The props that have been knocked over.
  void gather_fallen(const Sight& sight, const StreetTile& tile) const;

 private:
  struct Model {
    std::vector<Run> runs;
    Vec3 centre{0};
    float radius_m = 0;
  };

  static Model upload(QuadPool& pool, const Quads& quads);
  void add(const Sight& sight, const Model& model, const Furnishing& thing) const;
  void add_aspect(const Sight& sight, const Furnishing& head, Aspect aspect, float presence) const;
  void add_extras(const Sight& sight, const Furnishing& thing) const;

  std::array<Model, furniture_kinds> models_;
  Model lit_lens_;
  FixtureBatches fixtures_;
  Batch* crowns_ = nullptr;
  Batch* crowns_in_sun_ = nullptr;
  Batch* steam_;
  std::vector<Batch*> district_names_;
};

}  // namespace lowbeam
