#pragma once

#include "ui/icons.hpp"
#include "ui/ui.hpp"
#include "world/mission_kinds.hpp"

// How figures and missions are shown. Texts last as long as those of `Ui::format`.
namespace lowbeam {

inline constexpr float metres_per_mile = 1609.344f;

std::string_view capitalised(Ui& ui, std::string_view text);
std::string_view time_of_day(Ui& ui, float hour);
// As 1:05.3, with up to two `decimals`.
std::string_view duration(Ui& ui, float seconds, int decimals);
std::string_view length_text(Ui& ui, float metres, bool miles);
std::string_view result_text(Ui& ui, Measure measure, float result, bool miles, int decimals = 2);

Icon icon_of(MissionKind kind);
Vec3 colour_of(Medal medal);
// One, two or three of three, so that a medal is told by more than its colour.
void draw_stars(Canvas& canvas, Vec2 centre, float size, Medal medal);
// A place on a map.
void draw_badge(Canvas& canvas, Vec2 centre, float radius, Icon icon, Vec3 colour);

}  // namespace lowbeam
