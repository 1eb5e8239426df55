#include "world/city/houses.hpp"

#include "core/random.hpp"
#include "world/city/built.hpp"
#include "world/city/outline.hpp"
#include "world/world.hpp"

namespace lowbeam {
namespace {

struct Pattern {
  Vec2 size_m;    // across and deep
  Vec3 garden_m;  // at each side, in front and behind
  float height_m;
  std::array<FenceKind, 4> fences;
};

using enum FenceKind;
constexpr std::array<Pattern, house_kind_names.size()> patterns{
    {{{9.6f, 6.6f}, {2.6f, 4.5f, 4}, 3.4f, {Pickets, Pickets, Wall, Pickets}},
     {{10.4f, 8.4f}, {2.8f, 5, 5}, 6.3f, {Pickets, Hedge, Wall, Pickets}},
     {{15, 11.5f}, {6, 8, 8}, 6.8f, {Wall, Hedge, Wall, Hedge}},
     {{9, 10}, {0, 0, 0}, 10, {}},
     {{11, 10.5f}, {0, 0, 0}, 12, {}},
     {{9.5f, 17}, {0, 0, 0}, 5, {}},
     {{13, 30}, {5, 7, 4}, 10, {Wall, Wall, Wall, Wall}},
     {{7, 7}, {5, 5, 5}, 26, {Wall, Wall, Wall, Wall}}}};

}  // namespace

House house_of(const HouseSpec& spec, Vec2 scale) {
  const Pattern& pattern = patterns[static_cast<size_t>(spec.kind)];
  const Vec3 garden_m = pattern.garden_m * Vec3{scale.x, scale.y, scale.y};
  House house{
      .kind = spec.kind,
      .walls = {spec.at, direction_of(spec.facing_deg * degree), pattern.size_m * scale / 2.0f},
      .seed = hash_cell(11, cell_of(spec.at, 0.5f))};
  house.plot = {point_on(house.walls, {0, (garden_m.y - garden_m.z) / 2}), house.walls.forward,
                house.walls.half_m + Vec2{garden_m.x, (garden_m.y + garden_m.z) / 2}};
  if (house.has_garden()) house.fence = pattern.fences[(house.seed >> 8) % pattern.fences.size()];
  return house;
}

House house_of(const HouseSpec& spec) { return house_of(spec, Vec2{1}); }

float rough_height_m(HouseKind kind) { return patterns[static_cast<size_t>(kind)].height_m; }

Refusal refusal_of(const World& world, const HouseSpec& spec) {
  const House house = house_of(spec);
  return why_not(world, house.walls, house.rules());
}

Refusal refusal_of(const World& world, const LampSpec& spec) {
  constexpr float apart_m = 1.5f;
  if (Rectangle{.half_m = world.file.size_m / 2.0f}.edge_distance(spec.at) > 0)
    return Refusal::OffMap;
  const Refusal refusal = refusal_of_post(world.ground, spec.at);
  if (refusal != Refusal::None) return refusal;
  bool is_taken = distance_to_building(world, spec.at, 1) < 0.3f;
  world.built->for_each_over(spec.at - apart_m, spec.at + apart_m, [&](const Built::Entry& entry) {
    is_taken = is_taken || entry.list == Built::List::Lamps;
  });
  return is_taken ? Refusal::Overlap : Refusal::None;
}

Refusal refusal_of_post(const Ground& ground, Vec2 spot) {
  const GroundPoint there = ground.at(spot);
  if (there.depth_m() > 0) return Refusal::Water;
  const float asphalt_m = ground.roads().asphalt_distance(at_height(spot, there.height_m), 1);
  return asphalt_m < 0.3f || there.asphalt_edge_m < 0.3f ? Refusal::Road : Refusal::None;
}

}  // namespace lowbeam
