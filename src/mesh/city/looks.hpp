#pragma once

#include "mesh/city/quads.hpp"
#include "world/city/edifice.hpp"

namespace lowbeam {

// These two are built.wgsl's too.
enum class Cladding : uint8_t { Plaster, Brick, Stone, Boards, Sheet };
enum class Glazing : uint8_t { None, Shuttered, Sash, French, Lancet, Wide, Offices, Works };

enum class Balconies : uint8_t { None, Some, Running };

// What one listed building or house is made of.
struct Look {
  Cladding cladding = Cladding::Plaster;
  Vec3 wall{0.5f};
  Vec3 paint{0.1f};  // of shutters and doors
  Vec3 stone{0.5f};  // of cornices, sills and balconies
  Vec3 plinth{0.3f};
  Glazing glazing = Glazing::Shuttered;
  float bay_m = 3;
  Balconies balconies = Balconies::None;
  Fabric roofing = Fabric::Pantiles;
  Vec3 roof{0.3f};

  Vec3 lower_storeys() const { return mix(plinth, wall, 0.5f); }  // of a high plinth
};

Look look_of(const Edifice& edifice, Vernacular style);

}  // namespace lowbeam
