#pragma once

#include <optional>

#include "world/city/built_spec.hpp"
#include "world/placement.hpp"

namespace lowbeam {

struct World;

// A ready-made building, which the file placed or a village added.
struct House {
  HouseKind kind = HouseKind::House;
  Rectangle walls;
  Rectangle plot;                  // with its garden; the same as `walls` if it has none
  std::optional<FenceKind> fence;  // round the plot
  uint32_t seed = 0;
  std::optional<uint32_t> listed;  // indexes `BuiltSpec::houses`; a village's has none

  bool has_garden() const { return plot.half_m != walls.half_m; }
  // One with no garden stands right on the pavement.
  StandRules rules() const { return {.from_road_m = has_garden() ? 1 : -0.9f}; }
  // Where the path from its door meets the front of the plot.
  Vec2 gate() const {
    return walls.centre +
           walls.forward * (dot(plot.centre - walls.centre, walls.forward) + plot.half_m.y);
  }
};

// Its size depends on its kind alone, so a preview keeps its shape as it moves.
House house_of(const HouseSpec& spec);
// The same, with its walls and plot scaled.
House house_of(const HouseSpec& spec, Vec2 scale);
// To the eaves or thereabouts, for a preview.
float rough_height_m(HouseKind kind);

// Why one more could not stand there.
Refusal refusal_of(const World& world, const HouseSpec& spec);
Refusal refusal_of(const World& world, const LampSpec& spec);
// What the ground alone says of a lamp or a fence post.
Refusal refusal_of_post(const Ground& ground, Vec2 spot);

}  // namespace lowbeam
