#pragma once

#include "import/osm/notes.hpp"
#include "import/osm/outlines.hpp"
#include "import/osm/tags.hpp"

namespace lowbeam::osm {

// A closed way or a multipolygon.
struct Area {
  Cover cover = Cover::None;
  Rings outline;
  const Tags* tags = nullptr;
  std::string_view kind;  // "way" or "relation"
  int64_t id = 0;
};

// `points` holds each node's place on the map.
std::vector<Area> find_areas(const Map& map, std::span<const Vec2> points, Notes& skipped);

// These three keep to the file's `size_m`.
void add_buildings(std::span<const Area> areas, WorldFile& file, Notes& skipped);
void add_woods(std::span<const Area> areas, WorldFile& file, Notes& skipped);
void add_water(const Map& map, std::span<const Vec2> points, std::span<const Area> areas,
               WorldFile& file, Notes& skipped);

}  // namespace lowbeam::osm
