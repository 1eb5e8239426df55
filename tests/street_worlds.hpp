#pragma once

#include "worlds.hpp"

namespace lowbeam {

// An avenue along z that a street crosses at the origin and two more meet at sharp angles. North of
// them an expressway passes over it on its way across a river, and south of them it dives into a
// tunnel.
inline const World& crossroads() {
  static const World world = world_from(R"({"version": 1, "size_m": [1600, 1600],
    "sky": {"time": "23:00"}, "spawn": {"road": "avenue", "at_m": 640},
    "roads": [
      {"name": "avenue", "class": "avenue", "points": [[0, -700, -10], [0, -450, -10], [0, -260],
        [0, -200], [0, -120], [0, 0], [0, 120], [0, 400]]},
      {"class": "street", "points": [[-200, 0], [0, 0], [200, 0]]},
      {"class": "street", "points": [[-110, 40], [0, 120], [120, 208]]},
      {"class": "street", "points": [[0, -120], [60, -90], [150, -110]]},
      {"class": "expressway", "points": [[-700, 300, 9], [-300, 300, 9], [-100, 300, 9], [700, 300, 9]]},
      {"class": "ramp", "points": [[-300, 300, 9], [-230, 286, 9], [-190, 270, 9], [-200, 120, 3],
        [-220, 30], [-200, 0]]}],
    "city": {"water": [[[300, -800], [600, -800], [600, 800], [300, 800]]],
             "districts": [{"name": "Yard", "style": "industrial",
                            "outline": [[[-400, -400], [400, -400], [400, 400], [-400, 400]]]}]}})");
  return world;
}

inline std::vector<Furnishing> furniture_of(const World& world, Furniture kind,
                                            int reach_tiles = 3) {
  std::vector<Furnishing> found;
  for_each_cell(Int2{-reach_tiles}, Int2{reach_tiles}, [&](Int2 tile) {
    for (const Furnishing& thing : furnish(world, {tile}).things) {
      if (thing.kind == kind) found.push_back(thing);
    }
  });
  return found;
}

}  // namespace lowbeam
