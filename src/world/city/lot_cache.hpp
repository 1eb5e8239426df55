#pragma once

#include <map>
#include <vector>

#include "world/cell_index.hpp"
#include "world/world.hpp"

namespace lowbeam {

// What planning a city's lots found, so that after an edit only the streets near it are planned
// again. It never changes the result, whichever world it was last used for.
struct LotCache {
  // The buildings along one side of a link, and all the land that choosing them looked at.
  struct Frontage {
    std::vector<Building> buildings;
    MapBox seen;
  };

  CitySpec city;
  Vec2 size_m{0};
  std::map<uint64_t, MapBox> obstacles;  // links and sites, by a hash of all that shapes them
  std::map<uint64_t, Frontage> frontages;
};

// The same world as with neither, but sooner. `earlier` lends its ground if no edit has touched
// that.
World build_world(WorldFile file, const World* earlier, LotCache* lots);

}  // namespace lowbeam
