#pragma once

#include <span>
#include <vector>

#include "mesh/city/dressing.hpp"
#include "mesh/city/kit_meshes.hpp"

namespace lowbeam {

// One instance as its shader reads it, with what culling needs to know. Positions are the world's,
// and `data[0]` is its place and the distance to which it is seen.
struct Garment {
  static constexpr uint8_t panel = kit_piece_count + max_building_models;
  static constexpr uint8_t sign = panel + 1;
  static constexpr size_t kinds = sign + 1;

  float top_m = 0;
  float radius_m = 0;  // about its place
  uint8_t kind = 0;    // a KitPiece, `panel` or `sign`
  std::array<Vec4, 5> data{};

  std::span<const Vec4> instance() const { return std::span(data).first(kind < panel ? 3 : 5); }
};

Garment garment_of(const CitySign& sign);

// A building is dressed in layers, each needed only within a distance of its walls.
enum class Attire : uint8_t { Far, Middle, Near, Cables };
inline constexpr std::array<float, 4> attire_reach_m{INFINITY, 330, clutter_seen_to_m,
                                                     clutter_seen_to_m};

// Dresses each building when it is first asked for, in one store of a fixed size.
class Wardrobe {
 public:
  Wardrobe(const World& world, std::span<const PieceBounds> bounds);

  // The span lasts until the next call.
  std::span<const Garment> of(const Building& building, Attire attire);
  // The top of all that it has been seen to wear from afar, or else of all that it might.
  float far_top_m(const Building& building) const { return far_tops_m_[index_of(building)]; }
  void add_lamps(Int2 tile, std::vector<Lamp>& lamps);

 private:
  struct Run {
    uint32_t first = 0;
    uint16_t count = 0;
    uint16_t era = 0;
  };

  size_t index_of(const Building& building) const {
    return &building - world_->city.buildings().data();
  }
  Garment packed_piece(const PlacedPiece& piece) const;
  void dress(const Building& building, Attire attire);

  const World* world_;
  std::span<const PieceBounds> bounds_;
  Dressing scratch_;
  std::vector<Garment> garments_;
  std::vector<std::array<Run, attire_reach_m.size()>> runs_;
  std::vector<float> far_tops_m_;
  uint16_t era_ = 1;  // a full store is simply emptied, which ends an era
};

}  // namespace lowbeam
