#include "world/placement.hpp"

#include <algorithm>
#include <array>

#include "world/cell_index.hpp"
#include "world/cells.hpp"
#include "world/city/built.hpp"
#include "world/world.hpp"

namespace lowbeam {
namespace {

constexpr float probe_gap_m = 4;  // less than the narrowest road with its margins

std::array<Vec2, 4> outline_of(const Rectangle& footprint) {
  const Vec2 across = left_of(footprint.forward) * footprint.half_m.x;
  const Vec2 along = footprint.forward * footprint.half_m.y;
  const Vec2 centre = footprint.centre;
  return {centre - across - along, centre + across - along, centre + across + along,
          centre - across + along};
}

bool encloses(std::span<const Vec2> outline, Vec2 point) {
  bool inside = false;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    if ((from.y < point.y) != (to.y < point.y) &&
        point.x < mix(from.x, to.x, ramp(from.y, to.y, point.y))) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

// Along the outline, and more thinly within it.
void for_each_probe(std::span<const Vec2> outline, const auto& visit) {
  MapBox box;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const int pieces = static_cast<int>(distance(from, to) / probe_gap_m) + 1;
    for (int i = 0; i < pieces; ++i) visit(mix(from, to, ratio(i, pieces)));
    box.hold(to);
    from = to;
  }
  const Int2 parts = glm::clamp(cell_of(box.high - box.low, 2 * probe_gap_m) + 1, 2, 16);
  for_each_cell(Int2{1}, parts - 1, [&](Int2 part) {
    const Vec2 spot = mix(box.low, box.high, Vec2{part} / Vec2{parts});
    if (encloses(outline, spot)) visit(spot);
  });
}

// Decks with no room beneath, and open cuttings.
bool is_on_other_level(const RoadGraph& roads, Vec2 spot, float height_m, float margin_m) {
  constexpr float room_m = 25;
  bool found = false;
  roads.for_each_near(spot, roads.widest_m() + margin_m + 1, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    found =
        found || ((sample.level == Level::Deck || sample.level == Level::Cutting) &&
                  sample.height_m < height_m + room_m && roads.edge_distance(i, spot) < margin_m);
  });
  return found;
}

bool is_off_map(const World& world, Vec2 spot) {
  return Rectangle{.half_m = world.file.size_m / 2.0f}.edge_distance(spot) > 0;
}

}  // namespace

std::string_view reason_for(Refusal refusal) {
  constexpr std::array<std::string_view, 6> reasons{"",
                                                    "It would be off the map",
                                                    "It would stand in water",
                                                    "The ground is too steep",
                                                    "It would be on a road",
                                                    "Something else stands there"};
  return reasons[static_cast<size_t>(refusal)];
}

Refusal refusal_by_place(const Ground& ground, Vec2 spot, const GroundPoint& there,
                         const StandRules& rules) {
  if (there.depth_m() > -rules.above_water_m) return Refusal::Water;
  if (there.asphalt_edge_m < rules.from_road_m ||
      there.pavement_edge_m < std::min(rules.from_road_m, rules.from_pavement_m) ||
      (ground.roads().has_levels() &&
       is_on_other_level(ground.roads(), spot, there.height_m, rules.from_road_m + 1))) {
    return Refusal::Road;
  }
  for (const Plot& plot : ground.plots()) {
    const auto covers = [&](const Rectangle& taken) { return taken.edge_distance(spot) < 0; };
    if (there.clearing_edge_m < 0 && std::ranges::any_of(plot.cleared, covers)) {
      return Refusal::Overlap;
    }
  }
  return Refusal::None;
}

Refusal refusal_at(const Ground& ground, Vec2 spot, const GroundPoint& there,
                   const StandRules& rules) {
  const Refusal refusal = refusal_by_place(ground, spot, there, rules);
  if (refusal != Refusal::None) return refusal;
  const Vec2 slope =
      Vec2{ground.height(spot + Vec2{1, 0}), ground.height(spot + Vec2{0, 1})} - there.height_m;
  return length(slope) > rules.max_slope ? Refusal::Slope : Refusal::None;
}

Stand stand_on(const Ground& ground, std::span<const Vec2> outline, const StandRules& rules) {
  Stand stand{.floor_m = -INFINITY, .base_m = INFINITY};
  Vec2 highest{0};
  Vec2 lowest{0};
  for_each_probe(outline, [&](Vec2 spot) {
    const GroundPoint there = ground.at(spot);
    if (stand.refusal == Refusal::None)
      stand.refusal = refusal_by_place(ground, spot, there, rules);
    if (there.height_m > stand.floor_m) highest = spot;
    if (there.height_m < stand.base_m) lowest = spot;
    stand.floor_m = std::max(stand.floor_m, there.height_m);
    stand.base_m = std::min(stand.base_m, there.height_m);
  });
  if (stand.refusal == Refusal::None &&
      stand.floor_m - stand.base_m > rules.max_slope * distance(highest, lowest) + kerb_height_m) {
    stand.refusal = Refusal::Slope;
  }
  return stand;
}

Stand stand_on(const Ground& ground, const Rectangle& footprint, const StandRules& rules) {
  return stand_on(ground, outline_of(footprint), rules);
}

Refusal why_not(const World& world, const Rectangle& footprint, const StandRules& rules) {
  const std::array<Vec2, 4> outline = outline_of(footprint);
  if (std::ranges::any_of(outline, [&](Vec2 corner) { return is_off_map(world, corner); })) {
    return Refusal::OffMap;
  }
  const Refusal refusal = stand_on(world.ground, outline, rules).refusal;
  if (refusal != Refusal::None) return refusal;
  const bool is_taken = world.built->overlaps_walls(footprint) || world.city.overlaps(footprint);
  return is_taken ? Refusal::Overlap : Refusal::None;
}

Refusal why_not(const World& world, Vec2 spot, const StandRules& rules) {
  if (is_off_map(world, spot)) return Refusal::OffMap;
  if (distance_to_building(world, spot, 1) < 0.5f) return Refusal::Overlap;
  return refusal_at(world.ground, spot, world.ground.at(spot), rules);
}

}  // namespace lowbeam
