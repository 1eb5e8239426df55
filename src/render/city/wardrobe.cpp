#include "render/city/wardrobe.hpp"

namespace lowbeam {
namespace {

constexpr size_t capacity = 80'000;  // about 8 MB, and several times what any view holds

float number(auto value) { return static_cast<float>(value); }

// For facade.wgsl.
Garment garment_of(const WallPanel& panel) {
  const Facade& facade = panel.facade;
  const bool is_ground_floor = facade.kind >= PanelKind::Shop;
  const int kinds = static_cast<int>(facade.kind) + 16 * static_cast<int>(facade.cladding);
  return {{{{panel.origin, INFINITY},
            {panel.out, panel.size_m},
            {facade.colour, number(kinds)},
            is_ground_floor ? Vec4{panel.light, 0} : Vec4{facade.cell_m, facade.window},
            {panel.tilt, facade.lit_share, number(panel.seed & 0xffff), panel.footing_m}}},
          panel.tilt == 0 ? at_height(panel.out, 0) : up_axis * panel.tilt,
          Garment::panel};
}

// For piece.wgsl.
Garment garment_of(const PlacedPiece& piece) {
  const auto kind = static_cast<uint8_t>(piece.piece);
  return {.data = {{{piece.position, piece.seen_to_m > 0 ? piece.seen_to_m : kit[kind].seen_to_m},
                    {piece.scale, piece.out.x},
                    {piece.tint, piece.out.y}}},
          .kind = kind};
}

// For sign.wgsl. Four glyphs of six bits each fit a float exactly.
Garment garment_of(const CitySign& sign) {
  std::array<uint32_t, 3> words{};
  for (size_t i = 0; i < sign.text.count; ++i) words[i / 4] |= sign.text.glyphs[i] << (i % 4 * 6);
  return {.data = {{{sign.centre, sign.seen_to_m},
                    {sign.out, sign.half_m},
                    {sign.colour, number(static_cast<int>(sign.style) + (sign.flickers ? 16 : 0))},
                    {sign.trim, sign.half_depth_m},
                    {words[0], words[1], words[2], sign.text.count}}},
          .kind = Garment::sign};
}

}  // namespace

Wardrobe::Wardrobe(const World& world)
    : world_(&world), shells_(world.city.buildings().size()), clutter_(shells_.size()) {
  garments_.reserve(capacity);
}

void Wardrobe::store(Run& run) {
  const size_t count = scratch_.panels.size() + scratch_.pieces.size() + scratch_.signs.size();
  if (garments_.size() + count > capacity) {
    garments_.clear();
    ++era_;
  }
  run = {static_cast<uint32_t>(garments_.size()), static_cast<uint32_t>(count), era_};
  for (const WallPanel& panel : scratch_.panels) garments_.push_back(garment_of(panel));
  for (const PlacedPiece& piece : scratch_.pieces) garments_.push_back(garment_of(piece));
  for (const CitySign& sign : scratch_.signs) garments_.push_back(garment_of(sign));
}

std::span<const Garment> Wardrobe::shell_of(const Building& building) {
  Run& run = shells_[index_of(building)];
  if (run.era != era_) {
    scratch_.clear();
    dress_shell(*world_, building, scratch_);
    store(run);
  }
  return std::span(garments_).subspan(run.first, run.count);
}

std::span<const Garment> Wardrobe::clutter_of(const Building& building) {
  Run& run = clutter_[index_of(building)];
  if (run.era != era_) {
    scratch_.clear();
    dress_shell(*world_, building, scratch_);
    scratch_.panels.clear();
    scratch_.pieces.clear();
    dress_clutter(*world_, building, scratch_);
    scratch_.signs.clear();
    store(run);
  }
  return std::span(garments_).subspan(run.first, run.count);
}

// A building's lamps may stand in the tile next to its own.
void Wardrobe::add_lamps(Int2 tile, std::vector<Lamp>& lamps) {
  const Rectangle area{.centre = (Vec2{tile} + 0.5f) * tile_m,
                       .half_m = Vec2{tile_m / 2 + overhang_m}};
  for_each_cell(tile - 1, tile + 1, [&](Int2 near) {
    for (const Building& building : world_->city.buildings_in(near)) {
      if (!area.overlaps(building.footprint)) continue;
      scratch_.clear();
      dress_shell(*world_, building, scratch_);
      for (const Lamp& lamp : scratch_.lamps) {
        if (cell_of(on_map(lamp.position), tile_m) == tile) lamps.push_back(lamp);
      }
    }
  });
}

}  // namespace lowbeam
