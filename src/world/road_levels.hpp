#pragma once

#include "world/waters.hpp"

namespace lowbeam {

// Without bumps. A quay's water is shallow enough for a bridge to cross at the streets' level.
LandPoint land_under_road(const Ground& ground, Vec2 point);

// Decides, from the roads' heights, what is on the ground and what is a deck, a cutting or a
// tunnel.
void choose_levels(RoadGraph& roads, const Ground& ground);

}  // namespace lowbeam
