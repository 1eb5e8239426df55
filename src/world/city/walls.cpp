#include "world/city/walls.hpp"

#include <algorithm>

#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr float median_width_m = 0.6f;
constexpr float low_wall_m = 0.9f;
constexpr float lowest_span_m = 4;  // a lower deck stands on an embankment

class WallBuilder {
 public:
  WallBuilder(const World& world, Int2 tile) : world_(&world), tile_(tile) {}

  void add_link(const Link& link);
  void add_junction(const Junction& junction);
  void add_quay(const Region::Edge& edge);

  std::vector<Mass> walls;

 private:
  // `road_m` is the height of the road that it belongs to.
  void add(Vec2 from, Vec2 to, float width_m, float bottom_m, float top_m, float road_m);
  void keep_off_roads(Mass& wall, float road_m) const;
  float land_at(Vec2 spot) const {
    return world_->has_land() ? world_->ground.height(spot) : world_->ground.hill_height(spot);
  }
  void add_piece(const RoadSample& from, const RoadSample& to, bool in_junction);

  const World* world_;
  Int2 tile_;
};

// On a real map roads run into each other, and pass with little room.
void WallBuilder::keep_off_roads(Mass& wall, float road_m) const {
  constexpr float below_m = 0.5f;
  constexpr float above_m = 3.6f;
  constexpr float graze_m = 0.15f;
  const RoadGraph& roads = world_->roads();
  const Rectangle& plan = wall.footprint;
  roads.for_each_near(
      plan.centre, length(plan.half_m) + roads.widest_m() + 1, [&](uint32_t i, float) {
        const RoadSample& sample = roads.samples()[i];
        const float half_width_m = roads.profile_at(i).half_width_m() - graze_m;
        if (!plan.overlaps(
                {sample.position, sample.forward, {half_width_m, sample_spacing_m / 3}})) {
          return;
        }
        const float tilt_m = std::abs(sample.bank) * half_width_m;
        if (sample.height_m > road_m - 2.5f && wall.bottom_m < sample.height_m + above_m) {
          wall.top_m = std::min(wall.top_m, sample.height_m - tilt_m - below_m);
        } else {
          wall.bottom_m = std::max(wall.bottom_m, sample.height_m + above_m);
        }
      });
}

void WallBuilder::add(Vec2 from, Vec2 to, float width_m, float bottom_m, float top_m,
                      float road_m) {
  const Vec2 middle = (from + to) / 2.0f;
  if (from == to || cell_of(middle, tile_m) != tile_) return;
  Mass wall{{middle, normalize(to - from), {width_m / 2, distance(from, to) / 2}}, bottom_m, top_m};
  if (world_->has_land()) keep_off_roads(wall, road_m);
  if (wall.top_m - wall.bottom_m >= 0.1f) walls.push_back(wall);
}

void WallBuilder::add_piece(const RoadSample& from, const RoadSample& to, bool in_junction) {
  const RoadProfile& profile = world_->roads().roads()[from.road].profile;
  const float low_m = std::min(from.height_m, to.height_m);
  const float high_m = std::max(from.height_m, to.height_m);
  const Vec2 middle = (from.position + to.position) / 2.0f;
  if (profile.kind == RoadClass::Expressway && !profile.is_one_way() &&
      from.position != to.position && cell_of(middle, tile_m) == tile_) {
    const Vec2 half_m{median_width_m / 2, distance(from.position, to.position) / 2};
    walls.push_back({{middle, normalize(to.position - from.position), half_m},
                     low_m - 0.3f,
                     high_m + low_wall_m});
  }
  if (in_junction || from.level == Level::Ground || to.level == Level::Ground) return;

  const float land_m = land_at(from.position);
  const float width_m = 2 * profile.half_width_m();
  float bottom_m = low_m - deck_depth_m;
  float top_m = std::max(high_m, land_m) + barrier_height_m;
  if (from.level == Level::Deck) {
    if (low_m - land_m < lowest_span_m) bottom_m = std::min(bottom_m, land_m);
    add(from.position, to.position, width_m, bottom_m, low_m - 0.5f, low_m);
  } else if (from.level == Level::Tunnel && to.level == Level::Tunnel) {
    top_m = low_m + headroom_m + 1;
    add(from.position, to.position, width_m, high_m + headroom_m, top_m, low_m);
  } else if (from.level == Level::Tunnel || to.level == Level::Tunnel) {
    // The wall above a tunnel's mouth.
    const RoadSample& mouth = from.level == Level::Tunnel ? from : to;
    const Vec2 across = mouth.left() * (width_m / 2);
    add(mouth.position - across, mouth.position + across, barrier_width_m,
        mouth.height_m + headroom_m, top_m, low_m);
  }
  for (const float side : {1.0f, -1.0f}) {
    const float offset_m = side * (width_m + barrier_width_m) / 2;
    add(from.position + from.left() * offset_m, to.position + to.left() * offset_m, barrier_width_m,
        bottom_m, top_m + from.bank * offset_m, low_m);
  }
}

void WallBuilder::add_link(const Link& link) {
  const RoadGraph& roads = world_->roads();
  const float piece_m = world_->has_land() ? 3 : 8;  // for hairpins
  const auto add_stretch = [&](float from_m, float to_m, bool in_junction) {
    const int pieces = static_cast<int>(std::ceil((to_m - from_m) / piece_m));
    RoadSample before = roads.at({link.road, from_m});
    for (int i = 1; i <= pieces; ++i) {
      const RoadSample after = roads.at({link.road, mix(from_m, to_m, ratio(i, pieces))});
      if (distance(after.position, (Vec2{tile_} + 0.5f) * tile_m) <
          0.71f * tile_m + piece_m + roads.widest_m() + 1) {
        add_piece(before, after, in_junction);
      }
      before = after;
    }
  };
  add_stretch(link.from.mouth_m, link.to.mouth_m, false);
  const auto merges = [&](const Link::End& end) {
    return end.junction != no_junction && roads.junctions()[end.junction].merge;
  };
  if (merges(link.from)) add_stretch(link.from.at_m, link.from.mouth_m, true);
  if (merges(link.to)) add_stretch(link.to.mouth_m, link.to.at_m, true);
}

void WallBuilder::add_junction(const Junction& junction) {
  const Level level = world_->roads().samples()[junction.samples[0]].level;
  if (level == Level::Ground) return;
  const RoadSample& plane = world_->roads().samples()[junction.samples[0]];
  const float land_m = land_at(junction.position);
  for (const Arm& arm : junction.arms) {
    for (size_t i = 1; i < arm.kerb.size(); ++i) {
      const Vec2 span = arm.kerb[i] - arm.kerb[i - 1];
      if (span == Vec2{0}) continue;
      const Vec2 outward = left_of(normalize(span)) * (-barrier_width_m / 2);
      const float road_m =
          world_->has_land() ? plane.surface_height(arm.kerb[i]) : junction.height_m;
      add(arm.kerb[i - 1] + outward, arm.kerb[i] + outward, barrier_width_m, road_m - deck_depth_m,
          level == Level::Tunnel ? road_m + headroom_m
                                 : std::max(road_m, land_m) + barrier_height_m,
          road_m);
    }
  }
}

// A working quay is open to the water, and so is the end of a bridge.
void WallBuilder::add_quay(const Region::Edge& edge) {
  constexpr float quay_piece_m = 4;
  const Zones& zones = world_->ground.zones();
  const RoadGraph& roads = world_->roads();
  Vec2 inland = left_of(normalize(edge.to - edge.from)) * (barrier_width_m / 2);
  if (zones.water.contains((edge.from + edge.to) / 2.0f + inland)) inland = -inland;
  const int pieces = static_cast<int>(std::ceil(distance(edge.from, edge.to) / quay_piece_m));
  for (int i = 0; i < pieces; ++i) {
    const Vec2 from = mix(edge.from, edge.to, ratio(i, pieces)) + inland;
    const Vec2 to = mix(edge.from, edge.to, ratio(i + 1, pieces)) + inland;
    const Vec2 middle = (from + to) / 2.0f;
    if (cell_of(middle, tile_m) != tile_) continue;
    const std::optional<uint8_t> district = zones.district_at(middle);
    bool open = district && world_->file.city.districts[*district].style == DistrictStyle::Harbour;
    const float land_m = world_->ground.hill_height(middle);
    roads.for_each_near(middle, roads.widest_m() + quay_piece_m, [&](uint32_t sample, float) {
      open = open || (std::abs(roads.samples()[sample].height_m - land_m) < low_wall_m + 1 &&
                      roads.edge_distance(sample, middle) < quay_piece_m / 2);
    });
    if (!open) add(from, to, barrier_width_m, land_m - 0.5f, land_m + low_wall_m, land_m);
  }
}

}  // namespace

std::vector<Mass> walls_in(const World& world, Int2 tile) {
  const RoadGraph& roads = world.roads();
  const Vec2 centre = (Vec2{tile} + 0.5f) * tile_m;
  std::vector<uint32_t> links;
  std::vector<uint32_t> junctions;
  const auto note = [](std::vector<uint32_t>& list, uint32_t index) {
    if (std::ranges::find(list, index) == list.end()) list.push_back(index);
  };
  roads.for_each_near(centre, tile_m + roads.widest_m(), [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.level == Level::Ground && roads.profile_at(i).kind != RoadClass::Expressway) return;
    note(links, sample.link);
    if (sample.junction != no_junction) note(junctions, sample.junction);
  });
  WallBuilder builder(world, tile);
  for (const uint32_t link : links) builder.add_link(roads.links()[link]);
  for (const uint32_t junction : junctions) builder.add_junction(roads.junctions()[junction]);
  for (const Region::Edge& edge : world.ground.zones().water.edges()) {
    if (distance_to_segment(centre, edge.from, edge.to) < tile_m) builder.add_quay(edge);
  }
  return std::move(builder.walls);
}

}  // namespace lowbeam
