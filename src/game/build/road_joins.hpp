#pragma once

#include "game/build/road_draft.hpp"

namespace lowbeam::build {

// Junctions that would be closer than this become one.
inline constexpr float junction_gap_m = 16;

// Gives roads a shared point wherever something new crosses one at its own level, or ends within
// `reach_m` of its asphalt. A new road that carries straight on from a loose end becomes part of
// that road. The draft must be laid out with its neighbours, and is left laid out.
void join_roads(RoadDraft& draft, float reach_m);

// Whether two samples of the draft are on different levels, and so cannot meet.
bool pass_each_other(const RoadDraft& draft, const RoadSample& a, const RoadSample& b);

// Whether roads of `graph` meet at exactly this point.
bool is_junction(const RoadGraph& graph, Vec2 point);

}  // namespace lowbeam::build
