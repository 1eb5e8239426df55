#pragma once

#include <span>
#include <vector>

#include "core/shared.hpp"
#include "world/city/houses.hpp"
#include "world/city/square.hpp"

namespace lowbeam {

// A straight stretch of a listed fence, short enough to belong to one tile.
struct FenceRun {
  FenceKind kind = FenceKind::Pickets;
  Vec2 from{0};
  Vec2 to{0};
};

// What a world lists and what its villages add, filed by tile. It says only where things are: how
// each stands on the ground is worked out when its tile is needed, so a large town loads at once.
class Built {
 public:
  enum class List : uint8_t { Buildings, Houses, Fences, Lamps };
  struct Entry {
    Vec2 low{0};  // of the box round it and its garden
    Vec2 high{0};
    List list = List::Buildings;
    uint32_t index = 0;

    Vec2 middle() const { return (low + high) / 2.0f; }
  };

  // Throws InputError where they are heaped on one another.
  Built(Shared<BuiltSpec> spec, std::vector<House> houses, std::vector<LampSpec> lamps);

  const BuiltSpec& spec() const { return *spec_; }
  std::span<const House> houses() const { return houses_; }
  std::span<const FenceRun> fences() const { return fences_; }
  std::span<const LampSpec> lamps() const { return lamps_; }
  std::span<const Entry> entries() const { return entries_; }

  // Calls `visit(entry)` once for each that reaches into a box, in a fixed order.
  void for_each_over(Vec2 low, Vec2 high, const auto& visit) const {
    const Int2 first = glm::max(cell_of(low, tile_m), first_tile_);
    const Int2 last = glm::min(cell_of(high, tile_m), first_tile_ + tiles_ - 1);
    for_each_cell(first, last, [&](Int2 tile) {
      for (uint32_t i = starts_[slot_of(tile)]; i < starts_[slot_of(tile) + 1]; ++i) {
        const Entry& entry = entries_[filed_[i]];
        if (entry.low.x <= high.x && entry.low.y <= high.y && entry.high.x >= low.x &&
            entry.high.y >= low.y && glm::max(cell_of(entry.low, tile_m), first) == tile) {
          visit(entry);
        }
      }
    });
  }
  // The same for each that belongs to a square.
  void for_each_in(const Square& square, const auto& visit) const {
    for_each_over(square.low(), square.low() + square.side_m(), [&](const Entry& entry) {
      if (square.holds(entry.middle())) visit(entry);
    });
  }
  // Whether none can belong to it.
  bool is_bare(const Square& square) const;

  // To the nearest walls, up to `limit_m`; negative within them.
  float distance_to_walls(Vec2 point, float limit_m) const;
  // The same for one building or house.
  float distance_to(const Entry& entry, Vec2 point) const;
  // The building or house whose walls are round a point, or null.
  const Entry* standing_at(Vec2 point) const;
  bool overlaps_walls(const Rectangle& area) const;
  // The house whose garden holds a point, or null.
  const House* garden_at(Vec2 point) const;
  // The share of the land about a point that is built on.
  float cover_at(Vec2 point) const;

 private:
  size_t slot_of(Int2 tile) const {
    return static_cast<size_t>(tile.y - first_tile_.y) * tiles_.x + (tile.x - first_tile_.x);
  }
  void list_entries();
  void file_entries();

  Shared<BuiltSpec> spec_;
  std::vector<House> houses_;
  std::vector<FenceRun> fences_;
  std::vector<LampSpec> lamps_;
  std::vector<Entry> entries_;
  Int2 first_tile_{0};
  Int2 tiles_{0};
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> filed_;
  std::vector<float> covered_m2_;
};

struct World;

// To the nearest building of any sort, a district's too, up to `limit_m`; negative within one.
float distance_to_building(const World& world, Vec2 point, float limit_m);

}  // namespace lowbeam
