#pragma once

#include "sim/traffic/audit.hpp"
#include "sim/traffic/traffic.hpp"

// Flat towns with no buildings, and their traffic without the player's physics.
namespace lowbeam {

inline WorldFile bare_town(const TrafficSpec& traffic) {
  WorldFile file{.size_m = {6000, 6000}, .traffic = traffic};
  file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0, .plants_per_hectare = 0};
  return file;
}

inline void add_road(WorldFile& file, const RoadProfile& profile, std::vector<Vec2> points,
                     bool closed = false) {
  file.roads.push_back({.closed = closed, .points = std::move(points), .profile = profile});
}

// `side` roads each way, of which every third is an avenue. The first runs along z from the origin.
inline World grid_town(const TrafficSpec& traffic, int side = 5, float block_m = 160,
                       uint32_t seed = 1) {
  WorldFile file = bare_town(traffic);
  file.seed = seed;
  file.spawn.at_m = block_m / 3;
  for (int line = 0; line < side; ++line) {
    for (const bool along_z : {true, false}) {
      std::vector<Vec2> points;
      points.reserve(side);
      for (int i = 0; i < side; ++i) {
        points.push_back((along_z ? Vec2{line, i} : Vec2{i, line}) * block_m);
      }
      add_road(file, default_profile(line % 3 == 1 ? RoadClass::Avenue : RoadClass::Street),
               points);
    }
  }
  return build_world(file);
}

// What a real map has: junctions a few metres apart and at sharp angles, one-way streets that lead
// nowhere, dead ends, roads that change width, roads that cross with no junction, and a roundabout.
inline World untidy_town(uint32_t seed, const TrafficSpec& traffic) {
  constexpr int side = 7;
  WorldFile file = bare_town(traffic);
  file.seed = seed;
  Random random{seed};
  std::array<std::array<Vec2, side>, side> nodes{};
  for_each_cell(Int2{0}, Int2{side - 1}, [&](Int2 at) {
    nodes[at.x][at.y] = (Vec2{at} + 0.85f * random.in_unit_square()) * 90.0f;
  });
  const auto join = [&](Vec2 from, Vec2 to) {
    RoadProfile profile =
        default_profile(random.chance(0.2f) ? RoadClass::Avenue : RoadClass::Street);
    if (random.chance(0.25f)) {
      profile.lanes_back = 0;
      profile.median_m = 0;
    }
    if (random.chance(0.5f)) std::swap(from, to);
    const Vec2 bend = (from + to) / 2.0f + left_of(to - from) * random.spread(0.15f);
    add_road(file, profile, {from, bend, to});
  };
  for_each_cell(Int2{0}, Int2{side - 1}, [&](Int2 at) {
    for (const Int2 step : {Int2{1, 0}, Int2{0, 1}, Int2{1, 1}, Int2{1, -1}}) {
      const Int2 to = at + step;
      const bool is_inside = to.x < side && to.y < side && to.y >= 0;
      if (is_inside && random.chance(step.x * step.y == 0 ? 0.8f : 0.12f)) {
        join(nodes[at.x][at.y], nodes[to.x][to.y]);
      }
    }
  });
  RoadProfile ring = default_profile(RoadClass::Street);
  ring.lanes_back = 0;
  std::vector<Vec2> circle;
  circle.reserve(8);
  for (int i = 0; i < 8; ++i) {
    circle.push_back(Vec2{-90, 290} +
                     20.0f * direction_of(ratio(traffic.drives_on_left ? -i : i, 4) * pi));
  }
  add_road(file, ring, circle, true);
  const Vec2 east = circle[traffic.drives_on_left ? 6 : 2];
  add_road(file, default_profile(RoadClass::Street), {east, nodes[0][3]});
  add_road(file, default_profile(RoadClass::Street),
           {circle[0], circle[0] + Vec2{5, 60}, nodes[0][5]});
  add_road(file, default_profile(RoadClass::Street),
           {circle[4], circle[4] - Vec2{-5, 60}, nodes[0][1]});
  return build_world(file);
}

inline RoadUser parked_at(Vec2 spot, Vec2 heading = {0, 1}) {
  return {{spot, heading, {0.95f, 2.3f}}};
}

struct TrafficRig {
  TrafficState state;
  LooseBodies loose;
  Traffic traffic;
  TrafficAudit audit;
  RoadUser player;

  TrafficRig(const World& world, const RoadUser& player)
      : traffic(world, state, loose), player(player) {
    traffic.populate(player);
  }

  const Fleet& fleet() const { return traffic.fleet(); }

  void run_for(float seconds, const auto& after_each_step) {
    for (int i = 0; i < static_cast<int>(seconds * steps_per_second); ++i) {
      player.footprint.centre += player.velocity * step_s;
      traffic.step(player);
      audit.watch(fleet());
      after_each_step();
    }
  }
  void run_for(float seconds) {
    run_for(seconds, [] {});
  }
};

}  // namespace lowbeam
