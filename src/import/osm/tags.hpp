#pragma once

#include <optional>

#include "import/osm/osm_map.hpp"
#include "world/city/built_spec.hpp"
#include "world/world_file.hpp"

// What tags mean here.
namespace lowbeam::osm {

struct RoadKind {
  RoadProfile profile;
  Passage passage;
  bool is_reversed = false;  // it is driven against the order of its nodes
  bool is_roundabout = false;
};

// None for a way that is not for cars.
std::optional<RoadKind> road_kind_of(const Tags& tags);
// A one-way road's, with a lane that leads back.
RoadProfile made_two_way(RoadProfile profile);
// Of a hairpin or roundabout that cars can follow, to its centreline.
float tightest_radius_m(const RoadProfile& profile);

// All but its outline.
BuildingSpec building_of(const Tags& tags);

enum class Cover : uint8_t { None, Building, Water, Woods, Park };
Cover cover_of(const Tags& tags);

// "12", "12.5 m", "12,5", "40 ft" or 40'6".
std::optional<float> read_metres(std::string_view text);

}  // namespace lowbeam::osm
