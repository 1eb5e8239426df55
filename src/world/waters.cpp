#include "world/waters.hpp"

#include <algorithm>

#include "world/cells.hpp"
#include "world/curves.hpp"

namespace lowbeam {
namespace {

constexpr float shore_slope = 0.35f;
constexpr float bank_m = 1.1f;      // the least that land stands above the water beside it
constexpr float under_banks_m = 7;  // how far a surface reaches past its water's edge
constexpr float river_step_m = 10;
constexpr float river_bank_slope = 0.5f;

float valley_m(float half_width_m) { return std::min(14 + 5 * half_width_m, 56.0f); }

// The land's height at `edge_m` from a mapped shore, which is negative in the water.
float beside_shore(float height_m, float level_m, float edge_m) {
  const float slope_m = level_m + edge_m * shore_slope;
  if (edge_m < 0)
    return mix(slope_m, std::min(height_m, slope_m), ease(0, -far_from_edge_m, edge_m));
  const float least_m = std::min(slope_m, level_m + bank_m);
  return height_m < least_m ? mix(least_m, height_m, ease(under_banks_m, far_from_edge_m, edge_m))
                            : mix(least_m, height_m, ease(0, far_from_edge_m, edge_m));
}

// Measured heights are noisy, so this is not quite the lowest point of the shore.
float level_within(const Rings& outline, const Waters::HeightOf& dry_height) {
  std::vector<float> heights_m;
  for (const std::vector<Vec2>& ring : outline) {
    for (const Vec2 point : ring) heights_m.push_back(dry_height(point));
  }
  if (heights_m.empty()) return 0;
  std::ranges::sort(heights_m);
  return heights_m[heights_m.size() / 5] - bank_m;
}

// Maps give no soundings, so the bed falls with the distance from the coast.
HeightGrid depths_of(const Region& sea, Vec2 map_size_m) {
  constexpr float deepest_m = 22;
  constexpr float slope = 0.12f;
  const float cell_m = std::max(32.0f, std::max(map_size_m.x, map_size_m.y) / 200);
  const GridFrame frame{cell_of(map_size_m, cell_m) + 2, map_size_m / -2.0f, Vec2{cell_m}};
  std::vector<float> depths_m;
  for_each_cell(Int2{0}, frame.size - 1, [&](Int2 node) {
    depths_m.push_back(sea.contains(frame.corner_m + Vec2{node} * cell_m) ? deepest_m : 0);
  });
  // Once from each end: reversing the list turns the map half round.
  for (int pass = 0; pass < 2; ++pass) {
    for_each_cell(Int2{1}, frame.size - Int2{2, 1}, [&](Int2 node) {
      float& depth_m = depths_m[node.y * frame.size.x + node.x];
      for (const Int2 step : {Int2{-1, 0}, Int2{-1, -1}, Int2{0, -1}, Int2{1, -1}}) {
        depth_m = std::min(depth_m, depths_m[(node.y + step.y) * frame.size.x + node.x + step.x] +
                                        slope * cell_m * length(Vec2{step}));
      }
    });
    std::ranges::reverse(depths_m);
  }
  return HeightGrid::from_metres(frame, depths_m);
}

std::vector<Vec2> course_of(const RiverSpec& spec) {
  const std::vector<Vec2> line = cut_corners(cut_corners(spec.points, false), false);
  std::vector<Vec2> course{line.front()};
  float since_m = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const float length_m = distance(line[i - 1], line[i]);
    since_m += length_m;
    while (since_m >= river_step_m) {
      since_m -= river_step_m;
      course.push_back(mix(line[i], line[i - 1], since_m / length_m));
    }
  }
  if (since_m > 1) course.push_back(line.back());
  return course;
}

}  // namespace

Waters::Waters(const WaterSpec& spec, Vec2 map_size_m, const HeightOf& dry_height)
    : sea_level_m_(spec.level_m.value_or(spec.sea.empty() ? no_water_m : 0)),
      has_coastline_(!spec.sea.empty()),
      sea_(spec.sea, map_size_m) {
  if (has_coastline_) sea_depths_ = depths_of(sea_, map_size_m);
  std::vector<MapBox> boxes;
  for (const LakeSpec& lake : spec.lakes) {
    const float level_m = lake.level_m ? *lake.level_m : level_within(lake.outline, dry_height);
    lakes_.push_back({Region(lake.outline, map_size_m), std::max(level_m, sea_level_m_)});
    boxes.push_back(box_round(lake.outline, far_from_edge_m));
  }
  lake_index_ = CellIndex(boxes, 128);
  lake_index_.refuse_heaps("water.lakes");

  for (const RiverSpec& river : spec.rivers) add_river(river, dry_height);
  boxes.assign(rivers_.size(), {});
  for (size_t i = 0; i < rivers_.size(); ++i) {
    if (rivers_[i].is_last) continue;
    for (const RiverPoint& end : {rivers_[i], rivers_[i + 1]}) {
      boxes[i].hold(end.position, end.half_width_m + valley_m(end.half_width_m));
    }
  }
  river_index_ = CellIndex(boxes, 32);
  river_index_.refuse_heaps("water.rivers");
}

void Waters::add_river(const RiverSpec& spec, const HeightOf& dry_height) {
  const std::vector<Vec2> course = course_of(spec);
  if (course.size() < 2) return;
  const size_t first = rivers_.size();
  float level_m = INFINITY;
  for (size_t i = 0; i < course.size(); ++i) {
    const float half_width_m = spec.width_m / 2 * mix(0.4f, 1.0f, ratio(i, course.size() - 1));
    const Vec2 span = course[std::min(i + 1, course.size() - 1)] - course[i == 0 ? 0 : i - 1];
    const Vec2 aside = left_of(span) * ((half_width_m + 2) / std::max(length(span), 1.0f));
    for (const Vec2 spot : {course[i] - aside, course[i], course[i] + aside}) {
      LandPoint land{dry_height(spot), sea_level_m_};
      shape_still_water(spot, land);
      level_m = std::min(level_m, std::max(land.height_m - bank_m, land.water_m));
    }
    rivers_.push_back({course[i], level_m, half_width_m, i + 1 == course.size()});
  }
  // Wears down the lips of its falls.
  for (int pass = 0; pass < 6; ++pass) {
    for (size_t i = rivers_.size() - 2; i > first; --i) {
      const float between_m = (rivers_[i - 1].level_m + rivers_[i + 1].level_m) / 2;
      rivers_[i].level_m = std::min(rivers_[i].level_m, between_m);
    }
  }
}

void Waters::shape_still_water(Vec2 point, LandPoint& land) const {
  if (has_coastline_) {
    land.water_edge_m = sea_.edge_distance(point);
    if (land.water_edge_m > 0) land.height_m = std::max(land.height_m, sea_level_m_ + 2 * bank_m);
    land.height_m = beside_shore(land.height_m, sea_level_m_, land.water_edge_m);
    if (land.water_edge_m < 0) {
      const float depth_m =
          sea_depths_.height_m(point) * ease(0, -far_from_edge_m, land.water_edge_m);
      land.height_m = std::min(land.height_m, sea_level_m_ - depth_m);
    }
  }
  for (const uint32_t i : lake_index_.near(point)) {
    const Lake& lake = lakes_[i];
    const float edge_m = lake.region.edge_distance(point);
    if (edge_m >= far_from_edge_m) continue;
    // Where waters meet, neither builds a bank in the other.
    const float height_m = beside_shore(land.height_m, lake.level_m, edge_m);
    land.height_m = land.water_edge_m < 0 ? std::min(land.height_m, height_m) : height_m;
    if (edge_m < std::min(land.water_edge_m, under_banks_m)) land.water_m = lake.level_m;
    land.water_edge_m = std::min(land.water_edge_m, edge_m);
  }
}

void Waters::shape_rivers(Vec2 point, LandPoint& land, Vec2& flow_m_s) const {
  float dug_m = land.height_m;
  float nearest_m = INFINITY;
  float level_m = 0;
  uint32_t nearest = 0;
  for (const uint32_t i : river_index_.near(point)) {
    const RiverPoint& from = rivers_[i];
    const RiverPoint& to = rivers_[i + 1];
    const Vec2 span = to.position - from.position;
    const float share =
        saturate(dot(point - from.position, span) / std::max(length_squared(span), 0.01f));
    const float half_m = mix(from.half_width_m, to.half_width_m, share);
    const float edge_m = distance(point, from.position + span * share) - half_m;
    const float surface_m = mix(from.level_m, to.level_m, share);
    const float depth_m = std::min(0.5f + half_m * 0.2f, 4.0f);
    const float bed_m = surface_m + (edge_m > 0 ? edge_m * river_bank_slope
                                                : depth_m * (square(1 + edge_m / half_m) - 1));
    const float valley = ease(valley_m(half_m), 0.25f * valley_m(half_m), edge_m);
    dug_m = std::min(dug_m, mix(land.height_m, bed_m, valley));
    if (edge_m < nearest_m) {
      nearest_m = edge_m;
      level_m = surface_m;
      nearest = i;
    }
  }
  const bool in_still_water = land.height_m < land.water_m;
  land.height_m = dug_m;
  if (nearest_m >= far_from_edge_m) return;
  if (nearest_m > 0 && !in_still_water && level_m > land.water_m + 0.05f) {
    land.height_m = std::max(dug_m, beside_shore(dug_m, level_m, nearest_m));
  }
  land.water_edge_m = std::min(land.water_edge_m, nearest_m);
  if (nearest_m > under_banks_m || in_still_water) return;
  land.water_m = std::max(land.water_m, level_m);
  const RiverPoint& from = rivers_[nearest];
  const RiverPoint& to = rivers_[nearest + 1];
  const float speed_m_s = std::min(0.4f + 2 * (from.level_m - to.level_m), 3.0f);
  flow_m_s = (to.position - from.position) * (speed_m_s / river_step_m);
}

LandPoint Waters::shape(Vec2 point, float dry_height_m) const {
  LandPoint land{dry_height_m, sea_level_m_};
  shape_still_water(point, land);
  Vec2 flow_m_s{0};
  if (!rivers_.empty()) shape_rivers(point, land, flow_m_s);
  return land;
}

Water Waters::water_at(Vec2 point) const {
  LandPoint land{-no_water_m, sea_level_m_};
  shape_still_water(point, land);
  Water water;
  shape_rivers(point, land, water.flow_m_s);
  water.level_m = land.water_m;
  return water;
}

}  // namespace lowbeam
