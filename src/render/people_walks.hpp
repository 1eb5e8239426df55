#pragma once

#include <vector>

#include "world/world.hpp"

namespace lowbeam {

// A place on a pavement. Looking forward, the road is on the right.
struct Footstep {
  Vec3 kerb{0};  // at the pavement's height
  Vec2 forward{0, 1};
  float width_m = 0;
};

// The pavement round one block, or as much of it as is unbroken.
struct Walk {
  uint32_t first_leg = 0;
  uint32_t leg_count = 0;
  float length_m = 0;
  bool closed = false;
  Vec2 low{INFINITY};  // of its bounds
  Vec2 high{-INFINITY};
  uint32_t people = 0;
};

class Walks {
 public:
  // `world` must outlive it.
  explicit Walks(const World& world);

  std::span<const Walk> all() const { return walks_; }
  Footstep at(const Walk& walk, float along_m) const;

 private:
  // One side of a link and the corner after it. Side 2n is on the left along link n, and side
  // 2n + 1 on the left against it.
  struct Leg {
    uint32_t side = 0;
    float start_m = 0;  // along the walk
    float straight_m = 0;
    float corner_m = 0;
  };

  void add_walk(uint32_t first_side, std::vector<bool>& is_free);
  const Arm* corner_after(uint32_t side) const;
  uint32_t side_after(uint32_t side) const;
  Footstep on_side(uint32_t side, float along_m) const;

  const World* world_;
  std::vector<Leg> legs_;
  std::vector<Walk> walks_;
};

}  // namespace lowbeam
