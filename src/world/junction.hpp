#pragma once

#include <array>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

inline constexpr uint32_t no_junction = UINT32_MAX;

// The kerb's curve between two arms, or the barrier's on a deck.
using Kerb = std::array<Vec2, 7>;

// A road as it leaves a junction. A road that passes through makes two.
struct Arm {
  uint32_t road = 0;
  int32_t direction = 1;  // 1 if it leaves toward the road's end, -1 toward its start
  uint32_t link = 0;
  float at_m = 0;  // the junction's centre, along the road
  // From the centre, along the road: the junction's own asphalt ends at `stop_m`, a crossing may
  // lie beyond that, and cars wait at `line_m`.
  float stop_m = 0;
  float line_m = 0;
  Vec2 heading{0, 1};  // away from the junction, at `stop_m`
  // From this arm's left edge at `stop_m`, looking outward, to the next arm's right edge.
  Kerb kerb{};

  float stop_at_m() const { return at_m + static_cast<float>(direction) * stop_m; }
  bool has_crossing() const { return line_m > stop_m; }
};

// A control point that roads share. Roads that cross anywhere else do not meet.
struct Junction {
  Vec2 position{0};
  float height_m = 0;
  float radius_m = 0;  // holds all of its outline
  bool signals = false;
  // A ramp joins or leaves an expressway. The ramp's own samples within `stop_m` run in to the
  // centreline only to tie the graph together: the way across is from mouth to mouth.
  bool merge = false;
  // Each is to the left of the one before. Their kerbs, in order, are the junction's outline.
  std::vector<Arm> arms;
  std::vector<uint32_t> samples;  // the nearest one of each road that passes or ends here

  // To its outline; negative inside.
  float edge_distance(Vec2 point) const;
};

// A stretch of road from one junction or loose end to the next.
struct Link {
  struct End {
    uint32_t junction = no_junction;
    uint32_t arm = 0;
    float at_m = 0;     // the junction's centre, along the road
    float mouth_m = 0;  // where the junction's asphalt ends, along the road
  };

  uint32_t road = 0;
  // In the road's own order. Across the start of a closed road, `to` is past the road's length.
  End from;
  End to;
};

}  // namespace lowbeam
