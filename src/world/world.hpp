#pragma once

#include <memory>
#include <vector>

#include "world/city/city.hpp"
#include "world/ground.hpp"
#include "world/site.hpp"
#include "world/world_file.hpp"

namespace lowbeam {

class Built;

// Everything that follows from a world file, except what is scattered by tile. Never changes.
struct World {
  WorldFile file;
  Ground ground;
  City city;
  std::vector<Site> sites;
  std::vector<Pose> posts;             // reflector posts, facing along the road
  std::shared_ptr<const Built> built;  // never null

  bool has_city() const;
  bool has_land() const { return ground.has_land(); }
  bool has_furniture() const { return has_city() || has_land(); }
  const RoadGraph& roads() const { return ground.roads(); }
};

// Throws InputError for a place that is not on its road, or for sites that overlap.
World build_world(WorldFile file);

}  // namespace lowbeam
