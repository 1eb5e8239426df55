#pragma once

#include <vector>

#include "world/road_graph.hpp"

// The road graph as traffic can use it, however untidy the map is.
namespace lowbeam {

inline constexpr uint32_t no_index = UINT32_MAX;

// One direction of a link. Way 2n runs along link n, and way 2n + 1 against it.
struct Carriageway {
  uint32_t road = 0;
  int direction = 1;
  int lanes = 0;  // none where traffic cannot use it
  int rank = 0;   // the lower gives way
  // Along the road: where it is clear of the junctions at its ends, and where their asphalt ends.
  float start_m = 0;
  float end_m = 0;
  float first_mouth_m = 0;
  float last_mouth_m = 0;
  Link::End from;
  Link::End to;
  uint32_t crossing = 0;  // at its end

  float length_m() const { return (end_m - start_m) * static_cast<float>(direction); }
};

// From the end of one way to the start of another, perhaps over some too short to stop on.
struct Transit {
  uint32_t from = 0;
  uint32_t to = 0;
  std::vector<uint32_t> over;
};

// A crossing is a junction, or several that are too close for a car to wait between them. Every
// transit can be come back to, so no car is ever trapped.
struct Carriageways {
  std::vector<Carriageway> ways;
  std::vector<Transit> transits;  // by crossing, then by the way that they leave
  uint32_t crossings = 0;
};

Carriageways find_carriageways(const RoadGraph& roads);

}  // namespace lowbeam
