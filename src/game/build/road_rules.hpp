#pragma once

#include "game/build/road_draft.hpp"

namespace lowbeam::build {

// The first rule that what is new in a draft breaks. Old faults, as a real map may have, do not
// count against it.
std::optional<Objection> check_roads(const RoadDraft& draft);

}  // namespace lowbeam::build
