#include "mesh/city/looks.hpp"

#include "mesh/city/facade.hpp"

namespace lowbeam {
namespace {

using enum Cladding;

struct Walling {
  Cladding cladding;
  uint32_t colour;
};

// Colours are 0xRRGGBB.
struct Palette {
  std::array<Walling, 10> walls;
  std::array<uint32_t, 5> paints;
  std::array<uint32_t, 4> roofs;
  float pantiles;  // the chance of each
  float shutters;
  float balconies;
  int modern_storeys;  // any block higher than this is new
};

// clang-format off
constexpr std::array<Palette, vernacular_names.size()> palettes{{
  {{{{Plaster, 0xe2cfa8}, {Plaster, 0xdcb070}, {Plaster, 0xd9a088}, {Plaster, 0xe6dfd0},
     {Plaster, 0xe3c487}, {Plaster, 0xc47c5a}, {Plaster, 0xe8dcc0}, {Stone, 0xc2b093},
     {Plaster, 0xe2bca0}, {Plaster, 0xb9c6c4}}},
   {0x3f7058, 0x4f7f9c, 0x7fa39a, 0x6e4a30, 0x486c84}, {0xb4643c, 0xa85836, 0xbd7a50, 0x96563c},
   1, 0.9f, 0.7f, 7},
  {{{{Plaster, 0xe6dfd0}, {Plaster, 0xe3cf94}, {Plaster, 0xdfd6bc}, {Plaster, 0xbccdb4},
     {Plaster, 0xdcb4a4}, {Plaster, 0xb4c4d0}, {Plaster, 0xe0c07c}, {Plaster, 0xd8d8d2},
     {Plaster, 0xe4d4b4}, {Stone, 0xb4ac9c}}},
   {0x3a6045, 0x5e4028, 0x7a3028, 0x4a5a64, 0x5e4028}, {0x9a4e34, 0x84483a, 0x64463c, 0xa85c3c},
   0.7f, 0.35f, 0.2f, 5},
  {{{{Stone, 0xa4a29e}, {Stone, 0x94928e}, {Stone, 0xb0a898}, {Stone, 0xb4b2ae},
     {Stone, 0x8a8886}, {Brick, 0x96563e}, {Plaster, 0xd8d4c8}, {Stone, 0xa89c88},
     {Brick, 0x80503e}, {Plaster, 0xb8b0a0}}},
   {0x385068, 0x7a2424, 0x28503c, 0x303034, 0x3c6474}, {0x4c525c, 0x565a60, 0x42464e, 0x5c5658},
   0, 0, 0.04f, 5},
  {{{{Boards, 0xdedcd2}, {Boards, 0x7e96a8}, {Boards, 0xd8c890}, {Boards, 0x8ca088},
     {Boards, 0x94483a}, {Brick, 0x9a5a42}, {Brick, 0x7c4838}, {Brick, 0xb89a74},
     {Plaster, 0xc8c0b0}, {Boards, 0xa8a8a4}}},
   {0x28384c, 0x6a2828, 0x2c4836, 0x303034, 0x585048}, {0x54565a, 0x62564c, 0x44484c, 0x566058},
   0, 0.3f, 0.25f, 4},
  {{{{Brick, 0xc4b4a0}, {Plaster, 0xb8b8b2}, {Brick, 0xb08874}, {Plaster, 0xd0ccc0},
     {Brick, 0xc8c8c4}, {Plaster, 0x9c9c98}, {Brick, 0x96604c}, {Plaster, 0xc4b8a4},
     {Brick, 0xa4b0a8}, {Brick, 0xc8a8a0}}},
   {0x8a2820, 0x306050, 0x505458, 0x385880, 0x505458}, {0x585c60, 0x9a5238, 0x4c6c60, 0x6c6c68},
   0.8f, 0, 0.6f, 2}}};
// clang-format on

constexpr std::array<uint32_t, 5> office_walls{0x46586a, 0x38404c, 0xb8b8b4, 0x4a6466, 0xc4bcac};
constexpr std::array<uint32_t, 5> sheeting{0xa8aca8, 0x7c8c98, 0xb8b4a4, 0x6c8070, 0x90645a};

void fit_to_use(Look& look, const Edifice& edifice, const Palette& palette, Random& random) {
  switch (edifice.kind) {
    case BuildingKind::Flats:
    case BuildingKind::Shop:
      if (random.chance(palette.balconies)) look.balconies = Balconies::Some;
      if (edifice.storeys > palette.modern_storeys) {
        look.glazing = Glazing::Wide;
        look.wall = mix(look.wall, Vec3{0.62f, 0.6f, 0.55f}, random.between(0, 0.7f));
        if (look.balconies == Balconies::Some || random.chance(palette.balconies)) {
          look.balconies = Balconies::Running;
        }
      } else if (look.balconies == Balconies::Some) {
        look.glazing = look.glazing == Glazing::Shuttered ? Glazing::French : Glazing::Wide;
      }
      break;
    case BuildingKind::Offices:
      look = {.wall = colour_from_hex(one_of(office_walls, random)),
              .glazing = Glazing::Offices,
              .bay_m = look.bay_m * 0.8f};
      break;
    case BuildingKind::Hall:
      look.glazing = Glazing::Sash;
      look.bay_m *= 1.2f;
      break;
    case BuildingKind::Works:
      look.cladding = random.chance(0.65f) ? Sheet : Brick;
      look.roofing = Fabric::Sheeting;
      look.roof = colour_from_hex(one_of(sheeting, random)) * 0.7f;
      look.wall = colour_from_hex(look.cladding == Sheet ? one_of(sheeting, random) : 0x96604a);
      look.glazing = Glazing::Works;
      look.bay_m = 5.5f;
      break;
    case BuildingKind::Barn:
      look.cladding = random.chance(0.5f) ? Boards : Stone;
      look.wall = colour_from_hex(look.cladding == Boards ? 0x7e4a36 : 0xb4a488);
      [[fallthrough]];
    case BuildingKind::Canopy:
      look.glazing = Glazing::None;
      break;
    case BuildingKind::Shed:
      if (area_of(edifice.outline) < 16) look.cladding = Boards;
      look.glazing = Glazing::None;
      break;
    case BuildingKind::Church:
      look.cladding = Stone;
      look.wall = mix(colour_from_hex(palette.walls[0].colour), Vec3{0.55f, 0.5f, 0.42f}, 0.5f);
      look.paint = {0.09f, 0.04f, 0.02f};
      look.glazing = Glazing::Lancet;
      look.bay_m = 4.4f;
      break;
    default:
      break;
  }
}

}  // namespace

Look look_of(const Edifice& edifice, Vernacular style) {
  const Palette& palette = palettes[static_cast<size_t>(style)];
  Random random{hash_pair(edifice.seed, 1)};
  const Walling walling = one_of(palette.walls, random);
  Look look{.cladding = walling.cladding,
            .wall = colour_from_hex(walling.colour) * random.between(0.8f, 0.95f),
            .paint = colour_from_hex(one_of(palette.paints, random)),
            .glazing = random.chance(palette.shutters) ? Glazing::Shuttered : Glazing::Sash,
            .bay_m = random.between(2.7f, 3.3f),
            .roofing = random.chance(palette.pantiles) ? Fabric::Pantiles : Fabric::Slates,
            .roof = colour_from_hex(one_of(palette.roofs, random))};
  look.roof *= random.between(0.7f, 1);
  if (look.cladding == Boards && edifice.storeys > 3) look.cladding = Plaster;
  fit_to_use(look, edifice, palette, random);
  if (edifice.colour) look.wall = colour_from_hex(*edifice.colour) * 0.75f + 0.02f;
  look.stone = mix(look.wall, Vec3{0.66f, 0.63f, 0.56f}, look.cladding == Stone ? 0.3f : 0.75f);
  look.plinth = mix(look.wall * 0.6f, Vec3{0.33f, 0.3f, 0.25f}, 0.7f);
  return look;
}

}  // namespace lowbeam
