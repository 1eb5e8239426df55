#pragma once

#include <optional>

#include "world/city/built.hpp"
#include "world/city/outline.hpp"

namespace lowbeam {

// A listed building or a house as it stands, for drawing and for collision. Heights are the
// world's.
struct Edifice {
  // What is left below `top_m` where a road passes through.
  struct Archway {
    Rings piers;
    float top_m = 0;
  };

  Rings outline;  // tidy, and clear of roads
  std::optional<Archway> passage;
  Rectangle frame;                          // round the outline; a house's faces its front
  BuildingKind kind = BuildingKind::House;  // never `Any`
  RoofShape roof = RoofShape::Flat;         // nor this
  float base_m = 0;                         // the lowest ground under it, where its plinth ends
  float floor_m = 0;                        // the highest
  float lift_m = 0;                         // from there to the foot of its first storey
  int storeys = 1;
  float storey_m = 3;
  float pitch = 0;        // rise over run
  float most_rise_m = 0;  // past which a pitched roof is flat
  float bustle = 0;       // from 0 in the country to 1 in the middle of a town
  uint32_t seed = 0;
  std::optional<uint32_t> colour;
  const House* house = nullptr;

  float first_storey_m() const { return floor_m + lift_m; }
  float eaves_m() const { return first_storey_m() + static_cast<float>(storeys) * storey_m; }
  const Rings& on_ground() const { return passage ? passage->piers : outline; }
};

// Nothing, for an entry of another list or a building that lies wholly in water or on a road. From
// `afar` it has fewer corners, and is not cut back from roads.
std::optional<Edifice> settle(const World& world, const Built::Entry& entry, bool afar = false);

// A box that lies wholly within its walls, if there is a large one.
std::optional<Rectangle> core_of(const Edifice& edifice);

// Those that carry a canopy.
std::vector<Vec2> posts_of(const Edifice& canopy);
inline constexpr float canopy_post_half_m = 0.14f;

}  // namespace lowbeam
