#pragma once

#include "world/road_graph.hpp"

namespace lowbeam {

// How the lanes that run one way are marked. Distances are from the centreline toward their kerb.
struct LanePaint {
  float inner_m = 0;  // where their asphalt starts
  float lanes_start_m = 0;
  float lane_m = 0;
  uint32_t marks = 0;  // for lanes.wgsl
};

LanePaint paint_lanes(const RoadGraph& roads, const Link& link, int direction, Level level,
                      bool is_cobbled);

}  // namespace lowbeam
