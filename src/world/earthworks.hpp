#pragma once

#include "world/ground.hpp"

namespace lowbeam {

inline constexpr float tunnel_depth_m = headroom_m + deck_depth_m;  // from its floor to its cover

// Takes `ground.height_m` from the untouched land to the land with its roads built: cut and filled
// up to those on the ground, dug away below decks and heaped over tunnels. Also measures the
// roads' edges.
void cut_and_fill(const RoadGraph& roads, const RoadStyle& style, Vec2 point, GroundPoint& ground);

}  // namespace lowbeam
