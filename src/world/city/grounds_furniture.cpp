#include <algorithm>

#include "core/noise.hpp"
#include "world/city/furnisher.hpp"

namespace lowbeam {
namespace {

void for_each_cell_in(const Square& square, float cell_m, const auto& visit) {
  const Int2 low = cell_of(square.low(), cell_m);
  for_each_cell(low, low + static_cast<int>(square.side_m() / cell_m) - 1, visit);
}

// Clear of the pavements too.
bool is_open(const Furnisher& to, Vec2 spot, float height_m, float radius_m) {
  constexpr float widest_pavement_m = 5;
  return to.is_clear(at_height(spot, to.land_m(spot)), height_m, radius_m + widest_pavement_m) &&
         distance_to_building(to.world, spot, radius_m + 1) > radius_m;
}

// Paths wander along the lines of a lattice, one family for each axis of the map.
constexpr float paths_apart_m = 96;
constexpr float path_step_m = 8;

Vec2 on_path(int axis, float line, float along_m) {
  Vec2 spot{along_m};
  spot[axis] = line * paths_apart_m + 11 * exact::sin(along_m / 29 + 2 * line);
  return spot;
}

bool is_by_path(Vec2 spot) {
  return std::ranges::any_of(std::array{0, 1}, [spot](int axis) {
    return distance(spot, on_path(axis, std::round(spot[axis] / paths_apart_m), spot[1 - axis])) <
           4;
  });
}

void add_path(Furnisher& to, int axis, float line, int step) {
  const auto at = [&](float part) {
    return on_path(axis, line, (static_cast<float>(step) + part) * path_step_m);
  };
  const Vec2 middle = at(0.5f);
  const Zones& zones = to.world.ground.zones();
  if (!to.square.holds(middle) || zones.parks.edge_distance(middle) > 4 ||
      zones.water.edge_distance(middle) < path_step_m || !to.is_clear(at_height(middle, 0), 1, 4)) {
    return;
  }
  to.furnished.paths.push_back({at(-0.02f), at(1.02f)});
  const Vec2 aside = left_of(normalize(at(1) - at(0))) * (step % 6 == 0 ? 1.0f : -1.0f);
  const Pose pose = standing(middle + aside * (path_half_m + 0.5f), -0.02f, -aside);
  if (step % 3 != 0 || !is_open(to, on_map(pose.position), 5, 1)) return;
  to.put({Furniture::Lantern, pose, warm_lamp});
  to.put({Furniture::Bench, pose.to_world(Pose{{1.6f, 0.02f, 0}})});
}

void lay_paths(Furnisher& to) {
  const Int2 lines = cell_of(to.square.low(), paths_apart_m);
  const int count = static_cast<int>(to.square.side_m() / paths_apart_m) + 2;
  const Int2 steps = cell_of(to.square.low(), path_step_m);
  for (const int axis : {0, 1}) {
    for_each_cell({lines[axis], steps[1 - axis]},
                  {lines[axis] + count,
                   steps[1 - axis] + static_cast<int>(to.square.side_m() / path_step_m) - 1},
                  [&](Int2 place) { add_path(to, axis, static_cast<float>(place.x), place.y); });
  }
}

void plant_parks(Furnisher& to) {
  constexpr float cell_m = 16;
  const Zones& zones = to.world.ground.zones();
  for_each_cell_in(to.square, cell_m, [&](Int2 cell) {
    Random random{hash_cell(31, cell)};
    const Vec2 spot = (Vec2{cell} + 0.12f + 0.76f * random.in_unit_square()) * cell_m;
    if (zones.paving_edge_m(spot) < 2.5f || zones.water.edge_distance(spot) < 5 ||
        !random.chance(0.8f + 0.6f * noise(5, spot / 70.0f)) || is_by_path(spot) ||
        !is_open(to, spot, 12, 1.5f)) {
      return;
    }
    const Pose pose{at_height(spot, to.land_m(spot) - 0.02f),
                    turn_about(up_axis, random.spread(pi))};
    const float size = random.between(1.2f, 2.1f);
    to.put({Furniture::Tree, pose, Vec3{random.between(0.7f, 1.25f)}, Vec3{size}});
  });
}

// Rows of containers, square to the nearest road.
void stack_containers(Furnisher& to, Vec2 middle, Random random) {
  constexpr float road_reach_m = 60;
  const RoadGraph& roads = to.roads();
  Vec2 heading{0, 1};
  float nearest = INFINITY;
  roads.for_each_near(middle, road_reach_m, [&](uint32_t i, float squared) {
    if (squared >= nearest || roads.samples()[i].level == Level::Tunnel) return;
    nearest = squared;
    heading = roads.samples()[i].forward;
  });
  // The most rows that fit, tried at the corners and the middle of each side.
  for (const Int2 count : {Int2{5, 2}, {3, 2}, {3, 1}}) {
    const Vec2 pitch_m = on_map(container_half_m) * 2.0f + Vec2{0.22f, 0.5f};
    const auto at = [&](Vec2 place) {
      return middle + left_of(heading) * (place.x * pitch_m.x) + heading * (place.y * pitch_m.y);
    };
    bool fits = true;
    for_each_cell(Int2{-1}, Int2{1}, [&](Int2 corner) {
      fits = fits && is_open(to, at(Vec2{corner * count} / 2.0f), 12, 1.5f);
    });
    if (!fits) continue;
    const uint32_t tallest = 2 + random.below(3);
    for_each_cell(Int2{0}, count - 1, [&](Int2 place) {
      const uint32_t tiers = tallest - random.below(3);
      const Vec3 half_m = container_half_m * Vec3{1, tiers, 1};
      if (tiers == 0) return;
      const Vec2 spot = at(Vec2{place} - Vec2{count - 1} / 2.0f);
      to.furnished.blocks.push_back(
          {{standing(spot, to.land_m(spot) + half_m.y - 0.04f, heading), half_m},
           Stuff::Containers});
    });
    return;
  }
}

void fill_yards(Furnisher& to) {
  constexpr float cell_m = 32;
  constexpr float apron_m = 26;  // left free for the cranes
  const Zones& zones = to.world.ground.zones();
  for_each_cell_in(to.square, cell_m, [&](Int2 cell) {
    const Vec2 middle = (Vec2{cell} + 0.5f) * cell_m;
    const auto is_dry = [&](Vec2 offset) {
      return zones.water.edge_distance(middle + offset) >= far_from_edge_m;
    };
    if (!is_dry(Vec2{0}) || zones.paving_edge_m(middle) > -10) return;
    const DistrictStyle style = style_at(to.world, middle);
    if (style < DistrictStyle::Industrial) return;
    Random random{hash_cell(37, cell)};
    const Vec2 corner = middle - cell_m / 2 + 0.5f;
    if (style == DistrictStyle::Harbour && (cell & 1) == Int2{0} && is_dry(corner - middle) &&
        is_open(to, corner, 25, 1)) {
      to.put({Furniture::FloodMast,
              {at_height(corner, to.land_m(corner) - 0.02f)},
              random.chance(0.6f) ? sodium_lamp : white_lamp});
    }
    constexpr std::array<Vec2, 4> round_about{
        {{apron_m, 0}, {-apron_m, 0}, {0, apron_m}, {0, -apron_m}}};
    const bool is_wanted = random.chance(style == DistrictStyle::Harbour ? 0.85f : 0.15f);
    if (is_wanted && (style == DistrictStyle::Harbour || to.square.level <= 2) &&
        std::ranges::all_of(round_about, is_dry)) {
      stack_containers(to, middle, random);
    }
  });
}

void add_crane(Furnisher& to, Vec2 shore, Vec2 seaward, uint32_t number) {
  constexpr std::array<Vec3, 2> paints{{{0.5f, 0.07f, 0.03f}, {0.04f, 0.2f, 0.42f}}};
  const Region& water = to.world.ground.zones().water;
  const Vec2 spot = shore - seaward * (crane_legs_m.y + 3.5f);
  const Pose pose = standing(spot, to.land_m(spot) - 0.02f, seaward);
  bool fits = water.contains(shore + seaward * 45.0f);
  for (const Vec2 leg : {Vec2{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
    const Vec3 foot = pose.to_world(at_height(leg * crane_legs_m, 0));
    fits = fits && water.edge_distance(on_map(foot)) > 1.5f && to.is_clear(foot, 35, 2.5f) &&
           to.world.city.distance_to_building(on_map(foot), 4) > 2;
  }
  if (fits) to.put({Furniture::Crane, pose, paints[number / 20 % paints.size()]});
}

void line_quays(Furnisher& to) {
  constexpr float step_m = 15;
  const Region& water = to.world.ground.zones().water;
  uint32_t number = 0;
  float next_m = step_m / 2;
  for (const auto& [from, end] : water.edges()) {
    const float length_m = distance(from, end);
    const bool is_near = to.square.edge_distance((from + end) / 2.0f) < length_m / 2 + step_m;
    const int count = static_cast<int>(std::ceil((length_m - next_m) / step_m));
    for (int i = 0; i < count; ++i, ++number) {
      const Vec2 shore = mix(from, end, (next_m + static_cast<float>(i) * step_m) / length_m);
      if (!is_near || to.square.edge_distance(shore) > step_m) continue;
      Vec2 seaward = left_of(end - from) / length_m;
      if (!water.contains(shore + seaward * 0.5f)) seaward = -seaward;
      const Vec2 spot = shore - seaward * 1.2f;
      const Pose pose = standing(spot, to.land_m(spot) - 0.02f, seaward);
      if (!to.world.ground.zones().district_at(on_map(pose.position))) continue;
      const bool is_harbour = style_at(to.world, on_map(pose.position)) == DistrictStyle::Harbour;
      if (is_harbour && number % 5 == 2) add_crane(to, shore, seaward, number);
      if (!to.is_clear(pose.position, 5, 1.5f)) continue;
      if (is_harbour) {
        to.put({Furniture::Mooring, pose});
      } else if (number % 2 == 0) {
        to.put({Furniture::Lantern, pose, warm_lamp});
      } else if (number % 4 == 1) {
        to.put({Furniture::Bench, pose.to_world(Pose{{0, 0.02f, -0.8f}})});
      }
    }
    next_m += static_cast<float>(count) * step_m - length_m;
  }
}

}  // namespace

void furnish_grounds(Furnisher& to) {
  // Land has woods of its own.
  if (!to.world.has_land()) {
    if (to.square.level <= last_level_with_posts) plant_parks(to);
    if (to.square.level <= 2) lay_paths(to);
  }
  if (to.square.level <= 3) fill_yards(to);
  line_quays(to);
}

}  // namespace lowbeam
