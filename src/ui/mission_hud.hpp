#pragma once

#include "game/mission_status.hpp"
#include "ui/widgets.hpp"

namespace lowbeam {

// The clock, the place and the gauge in a strip whose top edge has its middle at `top`. Returns the
// same point under it.
Vec2 draw_mission_strip(Ui& ui, Vec2 top, const MissionStatus& status, bool miles);
// The time at the last gate, for a few seconds after it. Returns whether it is on show.
bool draw_split(Ui& ui, Vec2 top, const MissionStatus& status);
void draw_countdown(Ui& ui, const MissionStatus& status);
// Something to do, with its keys, in the same place.
void draw_prompt(Ui& ui, Vec2 top, const Hint& hint, float opacity);
// Over the whole picture. `strength` eases it in and out.
void draw_rewinding(Ui& ui, float strength, float left_s, float whole_s);

}  // namespace lowbeam
