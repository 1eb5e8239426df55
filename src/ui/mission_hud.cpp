#include "ui/mission_hud.hpp"

#include <utility>

#include "ui/figures.hpp"

namespace lowbeam {
namespace {

struct Cell {
  std::string_view label;
  std::string_view value;
  float width = 0;
  Vec3 colour = theme::paper;
};

std::string_view ordinal(Ui& ui, uint32_t place) {
  constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
  return ui.format("{}{}", place, endings[place < endings.size() ? place : 0]);
}

size_t fill_cells(Ui& ui, const MissionStatus& status, bool miles, std::array<Cell, 3>& cells) {
  constexpr float hurry_s = 10;
  size_t count = 0;
  if (status.racers > 0) {
    cells[count++] = {ui.format("OF {}", status.racers), ordinal(ui, status.place), 62,
                      theme::amber};
  }
  const bool is_scored = status.measure != Measure::Seconds;
  if (is_scored) {
    cells[count++] = {"SCORE", result_text(ui, status.measure, status.result, miles), 108,
                      theme::amber};
  }
  if (status.left_s < hurry_s || (is_scored && std::isfinite(status.left_s))) {
    cells[count++] = {"TIME LEFT", duration(ui, status.left_s, 1), 86,
                      status.left_s < hurry_s ? theme::red : theme::paper};
  } else {
    cells[count++] = {"TIME", duration(ui, status.elapsed_s, 1), 86};
  }
  if (status.laps > 1) {
    cells[count++] = {"LAP", ui.format("{}/{}", status.lap, status.laps), 62};
  } else if (status.mission->rules().gates != Gates::AllAlong) {
    cells[count++] = {"DONE", ui.format("{}/{}", status.gates_passed, status.gate_count), 66};
  } else if (!status.route_ahead.empty() && !is_scored) {
    const float left_m = status.route_ahead.back().along_m - status.route_ahead.front().along_m;
    cells[count++] = {"TO GO", length_text(ui, left_m, miles), 88};
  }
  return count;
}

}  // namespace

Vec2 draw_mission_strip(Ui& ui, Vec2 top, const MissionStatus& status, bool miles) {
  std::array<Cell, 3> cells;
  const size_t count = fill_cells(ui, status, miles, cells);
  float width = 0;
  for (const Cell& cell : std::span(cells).first(count)) width += cell.width;
  const bool has_gauge = !status.meter_name.empty();
  Box strip{top - Vec2{width / 2, 0}, top + Vec2{width / 2, has_gauge ? 72 : 52}};
  const Vec2 below{top.x, strip.high.y + theme::gap};
  ui.canvas.panel(inset(strip, {-5, 0}), 12, {theme::ink, 0.74f});
  if (has_gauge) {
    Box gauge = inset(cut_bottom(strip, 26), {9, 0});
    draw_label(ui.canvas,
               cut_left(gauge, ui.canvas.text_width(status.meter_name, theme::small_text), 8),
               status.meter_name, theme::small_text, theme::paper);
    draw_bar(ui.canvas, around(gauge.centre(), {gauge.size().x, 6}), status.meter, theme::amber);
  }
  for (const Cell& cell : std::span(cells).first(count)) {
    const float x = cut_left(strip, cell.width).centre().x;
    ui.canvas.text(cell.value, {x, top.y + 19}, theme::large_text, {cell.colour, 1}, Align::Centre);
    ui.canvas.text(cell.label, {x, top.y + 39}, 7, {theme::grey, 1}, Align::Centre);
  }
  return below;
}

bool draw_split(Ui& ui, Vec2 top, const MissionStatus& status) {
  constexpr float shown_s = 2.5f;
  const float opacity =
      status.chain > 0 ? 1 : saturate(3 * (status.split_s + shown_s - status.elapsed_s));
  if (opacity == 0 || (status.chain == 0 && status.split_gap_s == 0)) return false;
  const bool is_ahead = status.split_gap_s < 0;
  const std::string_view text =
      status.chain > 0 ? ui.format("+ {}", std::lround(status.chain))
                       : ui.format("{}   {:.1f} s {} gold", duration(ui, status.split_s, 1),
                                   std::abs(status.split_gap_s), is_ahead ? "ahead of" : "behind");
  const Box pill =
      around(top + Vec2{0, 14}, {ui.canvas.text_width(text, theme::body_text) + 28, 28});
  ui.canvas.panel(pill, 14, {theme::ink, 0.74f * opacity});
  ui.canvas.text(text, pill.centre(), theme::body_text,
                 {is_ahead || status.chain > 0 ? theme::green : theme::paper, opacity},
                 Align::Centre);
  return true;
}

void draw_countdown(Ui& ui, const MissionStatus& status) {
  constexpr float go_s = 0.8f;
  const bool is_counting = status.phase == Phase::Countdown;
  const bool has_start = status.mission->spec.kind != MissionKind::Lesson;
  if (!is_counting && (status.elapsed_s >= go_s || !has_start)) return;
  const Vec2 centre{ui.area.centre().x,
                    ui.area.centre().y + (ui.is_small() && !ui.is_upright() ? 12.0f : -40.0f)};
  const float opacity = is_counting ? 1 : ease(go_s, go_s / 2, status.elapsed_s);
  const float left = is_counting ? status.countdown_s + 1 - std::ceil(status.countdown_s) : 1;
  const float radius = is_counting ? 44 : 44 + 26 * ease(0, go_s, status.elapsed_s);
  ui.canvas.disc(centre, 50, {theme::ink, 0.74f * opacity});
  ui.canvas.arc(centre, radius, 4, pi - 2 * pi * left, pi,
                {is_counting ? theme::amber : theme::green, opacity});
  ui.canvas.text(is_counting ? ui.format("{}", std::lround(std::ceil(status.countdown_s))) : "GO",
                 centre, 36, {theme::paper, opacity}, Align::Centre);
}

void draw_prompt(Ui& ui, Vec2 top, const Hint& hint, float opacity) {
  Canvas& canvas = ui.canvas;
  const float outer = std::exchange(canvas.opacity, 0);
  const float keys_width = draw_hint(canvas, top, {hint.keys}) - 4;
  canvas.opacity = outer * opacity;
  const float gap = keys_width > 0 ? 6 : 0;
  const float width = std::min(keys_width + gap + canvas.text_width(hint.action, theme::body_text),
                               ui.area.size().x - 44);
  Box line = around(top + Vec2{0, 18}, {width, 36});
  canvas.panel(inset(line, {-14, 0}), 12, {theme::ink, 0.78f});
  draw_hint(canvas, {line.low.x, line.centre().y}, {hint.keys});
  cut_left(line, keys_width, gap);
  draw_label(canvas, line, hint.action, theme::body_text, theme::paper);
  canvas.opacity = outer;
}

void draw_rewinding(Ui& ui, float strength, float left_s, float whole_s) {
  constexpr Vec3 cold{0.04f, 0.1f, 0.22f};
  Canvas& canvas = ui.canvas;
  const float outer = std::exchange(canvas.opacity, canvas.opacity * strength);
  Box rest{Vec2{0}, canvas.size()};
  canvas.wash(cut_top(rest, canvas.size().y / 2), cold, {0.9f, 0.9f, 0.07f, 0.07f});
  canvas.wash(rest, cold, {0.07f, 0.07f, 0.9f, 0.9f});
  const Vec2 centre = ui.area.centre() - Vec2{0, ui.area.size().y * 0.06f};
  canvas.disc(centre, 44, {theme::ink, 0.55f});
  canvas.disc(centre, 40, {theme::paper, 0.18f}, 4);
  if (left_s > 0)
    canvas.arc(centre, 38, 4, -pi, -pi + 2 * pi * saturate(left_s / whole_s), {theme::blue, 1});
  draw_icon(canvas, Icon::Rewind, centre - Vec2{1, 7}, 32, theme::paper);
  canvas.text(ui.format("{:.1f} s", left_s), centre + Vec2{0, 18}, theme::small_text,
              {theme::paper, 1}, Align::Centre);
  canvas.opacity = outer;
}

}  // namespace lowbeam
