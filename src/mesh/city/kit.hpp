#pragma once

#include <array>
#include <string_view>

#include "mesh/mesh.hpp"

// The pieces that buildings are dressed in. One for a wall hangs on the plane z = 0 and stands out
// along +z; one for a roof stands on y = 0. Where `Skin::detail` is 1, it takes its instance's
// tint.
namespace lowbeam {

enum class KitPiece : uint8_t {
  Block,    // a metre cube, for ledges, piers, housings and sign boxes
  Cornice,  // a metre long
  Pipe,     // a metre high
  AirConditioner,
  FireEscape,  // one storey of 3 m
  Balcony,
  Laundry,
  Cage,      // a grille round a window a metre square, with its own small roof
  Shutters,  // either side of such a window
  Awning,    // a metre long
  Cable,     // hangs a metre deep, from the origin to z = 1
  Lantern,
  WaterTank,
  RoofPlant,
  Aerial,
  Hoarding,     // a metre cube of scaffolding behind z = 0
  PitchedRoof,  // in a metre cube, with its ridge along x
  Steeple,      // in a metre cube
  Drum,         // in a metre cube
};
inline constexpr size_t kit_piece_count = static_cast<size_t>(KitPiece::Drum) + 1;

struct KitEntry {
  std::string_view name;  // in a world file
  float seen_to_m;        // unless its instance says otherwise
  bool casts_shadow;      // as the box that bounds it
};

inline constexpr std::array<KitEntry, kit_piece_count> kit{{{"block", 150, true},
                                                            {"cornice", 200, true},
                                                            {"pipe", 90, true},
                                                            {"air conditioner", 95, true},
                                                            {"fire escape", 130, false},
                                                            {"balcony", 150, true},
                                                            {"laundry", 70, false},
                                                            {"cage", 80, false},
                                                            {"shutters", 90, false},
                                                            {"awning", 140, true},
                                                            {"cable", 80, false},
                                                            {"lantern", 170, false},
                                                            {"water tank", 200, false},
                                                            {"roof plant", 160, true},
                                                            {"aerial", 180, false},
                                                            {"hoarding", 260, false},
                                                            {"pitched roof", 900, false},
                                                            {"steeple", 3400, false},
                                                            {"drum", 700, false}}};

// A world's own models of whole buildings are numbered on from the last of these.
inline constexpr std::string_view whole_building = "building";
inline constexpr size_t max_building_models = 12;

Mesh make_piece(KitPiece piece);

}  // namespace lowbeam
