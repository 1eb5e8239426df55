#pragma once

#include <functional>

namespace lowbeam {

// In degrees, north and east.
struct LatLon {
  double latitude = 0;
  double longitude = 0;
};

struct GeoBox {
  LatLon south_west;
  LatLon north_east;
};

struct GroundHeights {
  // In metres above the sea, smooth between samples and free of voids. Past the edge of the data
  // it keeps the edge's height.
  std::function<float(LatLon)> at;
  float cell_m = 30;  // between the source's samples; it holds no finer detail
};

// Asked once, for the area that a map's roads and buildings cover. Throws an InputError that gives
// both places if the heights are of somewhere else.
using HeightsUnder = std::function<GroundHeights(const GeoBox& area)>;

}  // namespace lowbeam
