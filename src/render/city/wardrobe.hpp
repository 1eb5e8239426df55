#pragma once

#include <span>
#include <vector>

#include "mesh/city/dressing.hpp"

namespace lowbeam {

// One instance as its shader reads it, with what culling needs to know. Positions are the world's,
// and `data[0]` is its place and the distance to which it is seen.
struct Garment {
  static constexpr uint8_t panel = kit_piece_count;
  static constexpr uint8_t sign = panel + 1;
  static constexpr size_t kinds = sign + 1;

  std::array<Vec4, 5> data{};
  Vec3 facing{0};    // of a panel
  uint8_t kind = 0;  // a KitPiece, `panel` or `sign`

  std::span<const Vec4> instance() const { return std::span(data).first(kind < panel ? 3 : 5); }
};

// Dresses each building when it is first asked for, in one store of a fixed size.
class Wardrobe {
 public:
  explicit Wardrobe(const World& world);

  // A span lasts until the next call.
  std::span<const Garment> shell_of(const Building& building);
  std::span<const Garment> clutter_of(const Building& building);
  void add_lamps(Int2 tile, std::vector<Lamp>& lamps);

 private:
  struct Run {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t era = 0;
  };

  size_t index_of(const Building& building) const {
    return &building - world_->city.buildings().data();
  }
  void store(Run& run);

  const World* world_;
  Dressing scratch_;
  std::vector<Garment> garments_;
  std::vector<Run> shells_;
  std::vector<Run> clutter_;
  uint32_t era_ = 1;  // a full store is simply emptied, which ends an era
};

}  // namespace lowbeam
