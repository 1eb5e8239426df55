#include "render/city/wardrobe.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr size_t capacity = 200'000;  // 18 MB, at about twelve to a far building
constexpr size_t most_for_a_building = 4000;

float number(auto value) { return static_cast<float>(value); }

// For facade.wgsl.
Garment packed(const WallPanel& panel) {
  const Facade& facade = panel.facade;
  const bool is_ground_floor = facade.kind >= PanelKind::Shop;
  const int kinds = static_cast<int>(facade.kind) + 16 * static_cast<int>(facade.cladding);
  return {panel.origin.y + (panel.tilt == 0 ? panel.size_m.y : 0) + 0.1f,
          length(panel.size_m) + panel.footing_m,
          Garment::panel,
          {{{panel.origin, INFINITY},
            {panel.out, panel.size_m},
            {facade.colour, number(kinds)},
            is_ground_floor ? Vec4{panel.light, 0} : Vec4{facade.cell_m, facade.window},
            {panel.tilt, facade.lit_share, number(panel.seed & 0xffff), panel.footing_m}}}};
}

Attire attire_of_shell(const Garment& garment) {
  const bool is_far =
      garment.data[0].w > attire_reach_m[static_cast<size_t>(Attire::Middle)] - overhang_m;
  return is_far ? Attire::Far : Attire::Middle;
}

}  // namespace

// For sign.wgsl. Four glyphs of six bits each fit a float exactly.
Garment garment_of(const CitySign& sign) {
  std::array<uint32_t, 3> words{};
  for (size_t i = 0; i < sign.text.count; ++i) words[i / 4] |= sign.text.glyphs[i] << (i % 4 * 6);
  const Vec2 lit_m = sign.half_m + sign.halo_m();
  return {sign.centre.y + lit_m.y,
          length(lit_m),
          Garment::sign,
          {{{sign.centre, sign.seen_to_m},
            {sign.out, sign.half_m},
            {sign.colour, number(static_cast<int>(sign.style) + (sign.flickers ? 16 : 0))},
            {sign.trim, sign.half_depth_m},
            {words[0], words[1], words[2], sign.text.count}}}};
}

Wardrobe::Wardrobe(const World& world, std::span<const PieceBounds> bounds)
    : world_(&world), bounds_(bounds), runs_(world.city.buildings().size()) {
  garments_.reserve(capacity);
  for (const Building& building : world.city.buildings()) {
    far_tops_m_.push_back(building.base_m + building.height_m + headroom_of(building));
  }
}

// For piece.wgsl.
Garment Wardrobe::packed_piece(const PlacedPiece& piece) const {
  const auto kind = static_cast<uint8_t>(piece.piece);
  const PieceBounds& box = bounds_[kind];
  return {piece.position.y + (box.centre.y + box.half_m.y) * piece.scale.y,
          length((glm::abs(box.centre) + box.half_m) * piece.scale),
          kind,
          {{{piece.position, piece.seen_to_m > 0 ? piece.seen_to_m : kit[kind].seen_to_m},
            {piece.scale, piece.out.x},
            {piece.tint, piece.out.y}}}};
}

void Wardrobe::dress(const Building& building, Attire attire) {
  if (attire != Attire::Far && is_modelled(*world_, building)) return;
  scratch_.clear();
  if (attire == Attire::Cables) {
    dress_cables(*world_, building, scratch_);
  } else {
    dress_shell(*world_, building, scratch_);
  }
  if (attire == Attire::Near) {
    scratch_.pieces.clear();
    dress_clutter(building, scratch_);
  }
  const bool is_shell = attire <= Attire::Middle;
  const auto keep = [&](const Garment& garment) {
    if (!is_shell || attire_of_shell(garment) == attire) garments_.push_back(garment);
  };
  for (const PlacedPiece& piece : scratch_.pieces) keep(packed_piece(piece));
  if (!is_shell) return;
  for (const WallPanel& panel : scratch_.panels) keep(packed(panel));
  for (const CitySign& sign : scratch_.signs) keep(garment_of(sign));
}

std::span<const Garment> Wardrobe::of(const Building& building, Attire attire) {
  const size_t index = index_of(building);
  Run& run = runs_[index][static_cast<size_t>(attire)];
  if (run.era == era_) return std::span(garments_).subspan(run.first, run.count);
  if (garments_.size() + most_for_a_building > capacity) {
    garments_.clear();
    ++era_;
  }
  const size_t first = garments_.size();
  dress(building, attire);
  const std::span fresh = std::span(garments_).subspan(first);
  run = {static_cast<uint32_t>(first), static_cast<uint16_t>(fresh.size()), era_};
  if (attire == Attire::Far) {
    far_tops_m_[index] = std::ranges::max(fresh, {}, &Garment::top_m).top_m;
  }
  return fresh;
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
