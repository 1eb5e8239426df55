#include "game/build/place_edits.hpp"

#include <algorithm>
#include <format>

#include "game/build/figures.hpp"
#include "game/build/road_draft.hpp"
#include "game/build/standing_things.hpp"
#include "world/city/houses.hpp"
#include "world/city/outline.hpp"
#include "world/file_parts.hpp"
#include "world/station.hpp"

namespace lowbeam::build {
namespace {

struct Brand {
  std::string_view name;
  uint32_t colour;
};
constexpr std::array<Brand, 8> brands{{{"Halfway", 0xe8321e},
                                       {"Kestrel", 0x1f8f5a},
                                       {"Long Mile", 0xf0a020},
                                       {"Blue Heron", 0x2a6fd6},
                                       {"Ember", 0xe85a1e},
                                       {"Waypost", 0x18a0a8},
                                       {"Ninth Wave", 0xc8287a},
                                       {"Last Light", 0x7a4fd0}}};

// The side of a road that a point is on.
struct Verge {
  RoadSpot spot;
  Vec2 outward;
  float edge_m;  // from the centreline to the back of any pavement
  bool on_left;

  Vec2 at(float beyond_m) const { return spot.position + outward * (edge_m + beyond_m); }
  float beyond_m() const { return spot.distance_m - edge_m; }
};

std::optional<Verge> verge_near(const World& world, Vec2 point, float within_m) {
  const RoadGraph& roads = world.roads();
  const auto spot = spot_near(roads, point, within_m, [](const RoadSample& sample) {
    return sample.level == Level::Ground;
  });
  if (!spot) return std::nullopt;
  const RoadProfile& profile = roads.profile_at(spot->sample);
  const Vec2 left = roads.at(spot->place).left();
  const bool on_left = dot(point - spot->position, left) > 0;
  return Verge{*spot, on_left ? left : -left, profile.half_width_m() + profile.pavement_m, on_left};
}

void refuse_for(Refusal refusal, Vec2 where, Plan& plan) {
  if (refusal != Refusal::None) plan.objection = {std::string(reason_for(refusal)), where};
}

Plan plan_listing(const World& world, Vec2 at, size_t count, float radius_m) {
  Plan plan{.extent = MapBox{at - radius_m, at + radius_m}, .bytes = bytes_of(*world.file.built)};
  if (count >= max_listed_things)
    plan.objection = {"This world has all of these that it can hold", at};
  return plan;
}

}  // namespace

size_t bytes_of(const BuiltSpec& built) {
  constexpr size_t per_building = 240;
  return (built.buildings.size() + built.fences.size()) * per_building +
         built.houses.size() * sizeof(HouseSpec) + built.lamps.size() * sizeof(LampSpec);
}

Plan plan_house(const World& world, const ToolUse& use) {
  constexpr float margin_m = 2.2f;
  constexpr float pull_m = 7;
  HouseSpec spec{use.settings.house, use.path.back()};
  if (const auto verge = verge_near(world, spec.at, 90)) {
    spec.facing_deg = std::round(yaw_of(-verge->outward) / degree);
    const House house = house_of(spec);
    const float setback_m = distance(house.gate(), spec.at) + margin_m;
    // On the road itself it stays put, so that the refusal shows.
    if (verge->beyond_m() > 0 && verge->beyond_m() < setback_m + pull_m)
      spec.at = verge->at(setback_m);
  }
  spec.at = rounded(spec.at);
  const House house = house_of(spec);
  Plan plan = plan_listing(world, spec.at, world.file.built->houses.size(), 50);
  if (house.has_garden()) plan.figures.push_back(draped_area(world, ring_of(house.plot)));
  plan.figures.push_back(walled_area(world, ring_of(house.walls), rough_height_m(spec.kind)));
  refuse_for(refusal_of(world, spec), spec.at, plan);
  plan.apply = [spec](WorldFile& file) { file.built.edit().houses.push_back(spec); };
  return plan;
}

Plan plan_lamp(const World& world, const ToolUse& use) {
  LampSpec spec{use.settings.lamp, use.path.back()};
  if (const auto verge = verge_near(world, spec.at, 30);
      verge && verge->beyond_m() < 2 + use.reach_m) {
    const float pavement_m = world.roads().profile_at(verge->spot.sample).pavement_m;
    spec.at = verge->at(pavement_m > 1 ? 0.8f - pavement_m : 1.6f);
  }
  spec.at = rounded(spec.at);
  Plan plan = plan_listing(world, spec.at, world.file.built->lamps.size(), 30);
  plan.figures = {draped_area(world, circle_round(spec.at, 1.2f, 12)),
                  pin_at(world, spec.at, spec.kind == LampKind::Street ? 8 : 4)};
  refuse_for(refusal_of(world, spec), spec.at, plan);
  plan.apply = [spec](WorldFile& file) { file.built.edit().lamps.push_back(spec); };
  return plan;
}

Plan plan_station(const World& world, const ToolUse& use) {
  constexpr float levelled_m = 170;
  const Vec2 hand = use.path.back();
  const auto verge = verge_near(world, hand, 60);
  if (!verge) return refused("A station must be beside a road", hand);
  const std::vector<SiteSpec>& sites = world.file.sites;
  const Brand& brand = brands[sites.size() % brands.size()];
  const SiteSpec spec{.name = std::string(brand.name),
                      .place = {verge->spot.place.road, std::floor(verge->spot.place.at_m)},
                      .on_left = verge->on_left,
                      .colour = colour_from_hex(brand.colour)};
  const Plot plot = lowbeam::plan_station(spec, world.roads(), world.file.road_style);
  const Rectangle& cleared = plot.cleared[0];
  // Less the strip that lies along its own road, and with room for a bend.
  const Rectangle yard{point_on(cleared, {0, -4}), cleared.forward, cleared.half_m - Vec2{4, 4}};
  const Rectangle canopy{plot.centre, cleared.forward, {9.5f, 5.5f}};
  Plan plan{.figures = {draped_area(world, ring_of(plot.concrete[0])),
                        walled_area(world, ring_of(canopy), 5.5f)},
            .extent = MapBox{hand - levelled_m, hand + levelled_m}};
  Refusal refusal = stand_on(world.ground, yard).refusal;
  for (const Vec2 corner : ring_of(yard)) {
    if (why_not(world, corner) == Refusal::OffMap) refusal = Refusal::OffMap;
  }
  const auto overlaps = [&](const Plot& other) {
    return std::ranges::any_of(other.cleared,
                               [&](const Rectangle& r) { return r.overlaps(cleared); });
  };
  if (std::ranges::any_of(world.ground.plots(), overlaps) || is_built_on(world, cleared)) {
    refusal = Refusal::Overlap;
  }
  refuse_for(refusal, plot.centre, plan);
  if (sites.size() >= max_sites) {
    plan.objection = {std::format("A world has at most {} stations", max_sites), plot.centre};
  }
  plan.apply = [spec](WorldFile& file) { file.sites.push_back(spec); };
  return plan;
}

}  // namespace lowbeam::build
