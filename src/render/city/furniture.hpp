#pragma once

#include "render/city/fixture_batches.hpp"
#include "render/city/street_tiles.hpp"
#include "render/city/vantage.hpp"
#include "render/lettering.hpp"

namespace lowbeam {

// Lamp posts, signals, trees, cranes and the rest. Their models lie in the quad pool, so all kinds
// share their draws.
class FurnitureDrawer {
 public:
  FurnitureDrawer(Stage& stage, Signwriter& signwriter, const World& world, QuadPool& pool,
                  FixtureBatches standing, FixtureBatches changing);

  // What is chosen must outlive the choice.
  void choose(const Sight& sight, const Vantage& vantage, const StreetTiles& tiles,
              const StreetTile& tile);
  void forget_chosen();
  // Whatever changes from frame to frame, about the things that were chosen.
  void gather(const Sight& sight) const;
  void gather_shadows(const Sight& sight, const StreetTile& tile) const;
  // The props that have been knocked over.
  void gather_fallen(const Sight& sight, const StreetTile& tile) const;

 private:
  struct Model {
    std::vector<Run> runs;
    Vec3 centre{0};
    float radius_m = 0;
  };

  struct Chosen {
    const Furnishing* thing;
    const Signal* signal;
    float gone_m;
  };

  static Model upload(QuadPool& pool, const Quads& quads);
  void add_aspect(const Sight& sight, const Chosen& head, float presence) const;

  std::array<Model, furniture_kinds> models_;
  Model lit_lens_;
  FixtureBatches standing_;
  FixtureBatches changing_;
  std::vector<Chosen> lively_;
  std::vector<const Signpost*> signposts_;
  Batch* crowns_ = nullptr;
  Batch* crowns_in_sun_ = nullptr;
  Batch* steam_;
  std::vector<Batch*> district_names_;
};

}  // namespace lowbeam
