#pragma once

#include "import/ground_heights.hpp"
#include "world/city/built_spec.hpp"

// What a place on the globe suggests, where its map does not say.
namespace lowbeam::osm {

// By rough outlines, so it can be wrong within some tens of kilometres of a land border.
bool drives_on_left_at(LatLon place);
Vernacular vernacular_at(LatLon place);

}  // namespace lowbeam::osm
