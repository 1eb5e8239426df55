#include "world/city/furniture.hpp"

#include <algorithm>

#include "world/city/furnisher.hpp"

namespace lowbeam {

void add_lamps_of(const Furnishing& thing, std::vector<Lamp>& lamps) {
  const auto add = [&](Vec3 bulb, Lamp lamp) {
    lamp.position = thing.pose.to_world(bulb);
    lamp.direction = thing.pose.rotation * lamp.direction;
    lamp.colour = thing.kind == Furniture::Crane ? warm_lamp : thing.colour;
    lamps.push_back(lamp);
  };
  // White light would drown the signs.
  const Lamp cobra{.candela = mix(190.0f, 60.0f, thing.colour.b) *
                              (thing.kind == Furniture::TwinLamp ? 0.55f : 1),
                   .range_m = 23,
                   .cone_cos = 0,
                   .halo_m = 1.7f};
  switch (thing.kind) {
    case Furniture::TwinLamp:
      add(street_lamp_bulb * Vec3{1, 1, -1}, cobra);
      [[fallthrough]];
    case Furniture::StreetLamp:
      add(street_lamp_bulb, cobra);
      break;
    case Furniture::Lantern:
      add(lantern_bulb, {.candela = 32, .range_m = 15, .cone_cos = -1, .halo_m = 1.2f});
      break;
    case Furniture::FloodMast:
      add(flood_mast_bulb, {.candela = 0, .halo_m = 5});
      // Its light starts lower, since no lamp may reach as far as this one should.
      add(flood_mast_bulb * 0.62f, {.candela = 800, .range_m = 32, .cone_cos = -0.1f});
      break;
    case Furniture::Crane:
      add({0, 30, 0}, {.candela = 0, .halo_m = 5});
      add({0, 19, 0}, {.candela = 700, .range_m = 32, .cone_cos = -1});
      break;
    case Furniture::Vending:
    case Furniture::Shelter:
      add({0, 1.6f, 1}, {.direction = {0, 0, 1}, .candela = 7, .range_m = 7, .cone_cos = -1});
      break;
    default:
      break;
  }
}

int last_level_of(Furniture kind) {
  if (kind == Furniture::Crane) return 4;
  if (kind == Furniture::FloodMast) return 3;
  return kind <= Furniture::Lantern || kind == Furniture::Tree || kind == Furniture::Gantry
             ? last_level_with_posts
             : 0;
}

void Furnisher::put(const Furnishing& thing) {
  if (!square.holds(on_map(thing.pose.position))) return;
  if (square.level <= last_level_of(thing.kind)) furnished.things.push_back(thing);
  add_lamps_of(thing, furnished.lamps);
}

bool Furnisher::is_clear(Vec3 foot, float height_m, float margin_m, uint32_t own_road) const {
  const bool is_on_plot = std::ranges::any_of(world.ground.plots(), [&](const Plot& plot) {
    return std::ranges::any_of(plot.cleared, [&](const Rectangle& area) {
      return area.edge_distance(on_map(foot)) < margin_m + 2;
    });
  });
  const bool is_taken = is_on_plot || world.built->distance_to_walls(on_map(foot), 1) < 0.5f;
  if (is_taken && foot.y <= land_m(on_map(foot)) + 2) return false;
  bool clear = true;
  roads().for_each_near(on_map(foot), roads().widest_m() + margin_m + 1, [&](uint32_t i, float) {
    const RoadSample& sample = roads().samples()[i];
    const float above_m = sample.height_m - foot.y;
    const bool is_in_reach =
        above_m < height_m + deck_depth_m && (above_m > -2 || sample.level == Level::Cutting);
    clear = clear && (sample.road == own_road || !is_in_reach ||
                      roads().edge_distance(i, on_map(foot)) > margin_m);
  });
  return clear;
}

Furnished furnish(const World& world, const Square& square) {
  if (!world.has_furniture()) return {};
  Furnisher to{world, square};
  // A thing stands at most this far from its road's centreline, or from its junction.
  const Ways ways(world.roads(), square, world.roads().widest_m() + 8);
  for (const uint32_t link : ways.links) {
    furnish_pavements(to, link);
    furnish_highway(to, link);
  }
  if (square.level <= 2) {
    for (const uint32_t junction : ways.junctions) furnish_junction(to, junction);
  }
  if (world.has_city()) furnish_grounds(to);
  return std::move(to.furnished);
}

std::vector<Slab> solids_of(const Furnished& furnished) {
  std::vector<Slab> solids;
  for (const Furnishing& thing : furnished.things) {
    const auto add = [&](Vec2 spot, Vec3 half_m) {
      solids.push_back({thing.pose.to_world(Pose{at_height(spot, half_m.y)}), half_m});
    };
    const FurnitureKind& kind = kind_of(thing.kind);
    if (kind.mass_kg == 0 && kind.half_m.y > 0) add(Vec2{0}, kind.half_m);
    if (thing.kind != Furniture::Crane) continue;
    for (const Vec2 leg : {Vec2{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
      add(leg * crane_legs_m, {1.6f, 3, 0.9f});
    }
  }
  for (const Block& block : furnished.blocks) {
    if (block.is_solid()) solids.push_back(block.slab);
  }
  return solids;
}

DistrictStyle style_at(const World& world, Vec2 spot) {
  if (!world.has_city()) {
    return world.built->spec().style <= Vernacular::Alpine ? DistrictStyle::OldTown
                                                           : DistrictStyle::Tenements;
  }
  const std::optional<uint8_t> district = world.ground.zones().district_at(spot);
  return district ? world.file.city.districts[*district].style : DistrictStyle::Industrial;
}

bool must_give_way(const RoadGraph& roads, const Junction& junction, const Arm& arm) {
  const auto kind = [&](const Arm& of) { return roads.roads()[of.road].profile.kind; };
  if (junction.signals || junction.merge || junction.arms.size() < 3) return false;
  const bool runs_on = std::ranges::any_of(
      junction.arms, [&](const Arm& other) { return dot(other.heading, arm.heading) < -0.8f; });
  return !runs_on || std::ranges::any_of(junction.arms, [&](const Arm& other) {
    return kind(other) == RoadClass::Avenue && kind(arm) == RoadClass::Street;
  });
}

}  // namespace lowbeam
