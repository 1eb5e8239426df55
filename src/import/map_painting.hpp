#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "import/bitmap.hpp"
#include "world/city/city_spec.hpp"

// A user's picture of a city, as cells that each hold one meaning.
namespace lowbeam {

// The districts come first, in the order of `DistrictStyle`.
enum class Ink : uint8_t {
  Downtown,
  Neon,
  OldTown,
  Tenements,
  Industrial,
  Harbour,
  Country,
  Water,
  Park,
  Street,
  Avenue,
  Tunnel,
  Expressway,
  Unknown,
};

struct KeyColour {
  std::string_view name;
  uint32_t hex;
};

// No two are nearer than 125 in RGB.
inline constexpr std::array<KeyColour, 13> colour_key{{{"downtown", 0x00e0e0},
                                                       {"neon", 0xff00ff},
                                                       {"old town", 0xff8000},
                                                       {"tenements", 0xffa0a0},
                                                       {"industrial", 0x805020},
                                                       {"harbour", 0x8090a0},
                                                       {"country", 0xffffff},
                                                       {"water", 0x0050ff},
                                                       {"park", 0x00b000},
                                                       {"street", 0x6000a0},
                                                       {"avenue", 0xffff00},
                                                       {"tunnel", 0x000000},
                                                       {"expressway", 0xf00000}}};

constexpr bool is_district(Ink ink) { return ink < Ink::Country; }
constexpr bool is_road(Ink ink) { return ink >= Ink::Street && ink != Ink::Unknown; }
inline Pixel colour_of(Ink ink) { return pixel_from_hex(colour_key[static_cast<size_t>(ink)].hex); }

inline constexpr float painting_cell_m = 4;

struct Painting {
  Grid<Ink> inks;   // as painted
  Grid<Ink> areas;  // with the roads and specks taken off

  Vec2 size_m() const { return Vec2{inks.size} * painting_cell_m; }
  Int2 cell_at(Vec2 point) const { return cell_of(point + size_m() / 2.0f, painting_cell_m); }
  Vec2 to_map(Vec2 in_cells) const { return in_cells * painting_cell_m - size_m() / 2.0f; }
  Vec2 middle_of(Int2 cell) const { return to_map(Vec2{cell} + 0.5f); }
  Ink area_at(Vec2 point) const { return areas.nearest(cell_at(point)); }
};

// Throws InputError if the picture is not in the key's colours, or has no district.
Painting read_painting(const Bitmap& bitmap, float pixel_m);

}  // namespace lowbeam
