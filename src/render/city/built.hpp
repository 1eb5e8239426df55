#pragma once

#include <optional>

#include "render/city/built_tiles.hpp"
#include "render/city/fixture_batches.hpp"
#include "render/city/vantage.hpp"
#include "render/lettering.hpp"

namespace lowbeam {

// The buildings, houses, fences and lamps that a world lists: one draw for all that is solid, one
// for railings, pickets and flowers, and one for signs.
class BuiltDrawer {
 public:
  BuiltDrawer(const World& world, const Tier& tier, QuadPool& pool, Stage& stage,
              Signwriter& signwriter);

  // As `BuiltTiles::set_world`.
  std::optional<MapBox> set_world(const World& world, const std::optional<Rectangle>& changed);
  // Before the parts to which it lends its occlusion, and after a city's buildings, whose own they
  // use instead.
  void gather(Sight& sight);
  const Vantage& vantage() const { return vantage_; }

 private:
  void choose();
  void choose_from(const BuiltTile& tile);
  void draw_occluders(const BuiltTile& tile);
  void add_casters(const Sight& sight, const BuiltTile& tile) const;
  void add_small_things(const Sight& sight, const BuiltTile& tile) const;

  const World* world_;
  BuiltTiles tiles_;
  Vantage vantage_;
  gpu::IndexRange run_;
  Batch* solids_;
  Batch* openwork_;
  Batch* signs_;
  std::array<Batch*, 3> casters_;  // for the beams, the sun and the rain
  FixtureBatches fixtures_;
  std::array<std::vector<Run>, 2> lamp_posts_;  // a lantern and a street lamp
};

void add_built_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps);

}  // namespace lowbeam
