#include "app/screens/mission_card.hpp"

#include "core/error.hpp"

namespace lowbeam {

void MissionCard::show(Game& game, uint32_t index) {
  if (mission_.index == index) return;
  const MissionSpec& spec = game.career().missions()[index];
  mission_ = {index, spec};
  fault_.clear();
  try {
    car_name_ = built_in_car(spec.car).name;
    prize_ = name_of_prize(spec.prize);
    mission_ = prepare_mission(game.world(), game.career().missions(), index);
  } catch (const InputError& error) {
    fault_ = error.what();
  }
}

void MissionCard::draw_route(Game& game, Ui& ui, const Box& box) const {
  Canvas& canvas = ui.canvas;
  canvas.panel(box, theme::corner, {map_land_colour, 0.96f});
  if (!can_be_driven()) return;
  const Course& course = mission_.course;
  const std::span points =
      std::span(course.points).first(std::min(course.gates.back(), course.lap_points) + 1);
  Box bounds_m{Vec2{INFINITY}, Vec2{-INFINITY}};
  for (const CoursePoint& point : points) {
    bounds_m = {glm::min(bounds_m.low, on_map(point.base)),
                glm::max(bounds_m.high, on_map(point.base))};
  }
  const MapView view = MapView::fitting(inset(bounds_m, Vec2{-30}), inset(box, Vec2{14}));
  canvas.clip(box, theme::corner);
  game.navigator().map().draw(canvas, view);
  canvas.wash(box, map_land_colour, Vec4{0.35f});
  const auto mark = [&](const CoursePoint& point, Icon icon, Vec3 colour) {
    draw_badge(canvas, view.on_canvas(on_map(point.middle())), 9, icon, colour);
  };
  if (mission_.rules().gates != Gates::AnyOrder) draw_course(canvas, view, points, 3, 3.5f);
  for (size_t i = 0; i < course.gates.size() && mission_.rules().gates != Gates::AllAlong; ++i) {
    mark(course.gate(i), Icon::Pin, theme::amber);
  }
  if (mission_.rules().gates != Gates::AnyOrder) mark(points.back(), Icon::Flag, theme::paper);
  mark(points.front(), Icon::Play, theme::green);
  canvas.unclip();
  canvas.panel(box, theme::corner, {theme::paper, 0.12f}, 1);
}

void MissionCard::draw_story(const Game& game, Ui& ui, Box box) const {
  const MissionSpec& spec = mission_.spec;
  box.low.y += draw_paragraph(ui.canvas, box, can_be_driven() ? spec.briefing : fault_,
                              theme::body_text, {theme::paper, 1}) +
               6;
  if (!can_be_driven()) return;
  const bool miles = game.preferences().miles;
  const uint32_t rivals = rivals_in(spec);
  const size_t columns = box.size().x > 440 ? 3 : 2;
  Box line;
  size_t count = 0;
  const auto fact = [&](Icon icon, std::string_view text, bool is_own = false) {
    if (count++ % columns == 0 || is_own) line = box.size().y >= 20 ? cut_top(box, 23) : Box{};
    if (line.size().y == 0) return;
    Box place = is_own ? line : cell(line, (count - 1) % columns, columns, 1, 4);
    draw_icon(ui.canvas, icon, cut_left(place, 16, 8).centre(), 16,
              is_own ? theme::amber : theme::grey);
    draw_label(ui.canvas, place, text, theme::small_text, is_own ? theme::amber : theme::paper);
  };
  fact(icon_of(spec.kind), ui.format("{}, {}", capitalised(ui, name_of(spec.kind)),
                                     length_text(ui, mission_.course.length_m(), miles)));
  fact(Icon::Sky, ui.format("{}, {}", time_of_day(ui, spec.hour), spec.rain > 0 ? "wet" : "dry"));
  fact(Icon::Car, car_name_);
  if (rivals > 1)
    fact(Icon::Person,
         ui.format("{} {} drivers", rivals, skill_names[static_cast<size_t>(spec.skill)]));
  if (const std::optional<float> best = game.career().best_of(spec)) {
    fact(Icon::Clock,
         ui.format("Your best is {}", result_text(ui, mission_.rules().measure, *best, miles)),
         true);
  } else if (!prize_.empty() && game.career().medal_of(spec) == Medal::None) {
    fact(Icon::Lock, ui.format("A win unlocks {}", prize_), true);
  }
}

void MissionCard::draw_medals(const Game& game, Ui& ui, const Box& box) const {
  if (!can_be_driven()) return;
  draw_targets(ui, box, mission_, game.career().medal_of(mission_.spec), game.preferences().miles);
}

void draw_targets(Ui& ui, const Box& box, const Mission& mission, Medal won, bool miles) {
  for (size_t i = 0; i < mission.medals.size(); ++i) {
    const auto medal = static_cast<Medal>(i + 1);
    Box place = cell(box, i, mission.medals.size(), 1, theme::gap);
    draw_row(ui.canvas, place, false);
    if (medal <= won) {
      ui.canvas.panel(place, theme::corner, {colour_of(medal), 0.8f}, 1.5f);
      draw_icon(ui.canvas, Icon::Tick, {place.high.x - 13, place.low.y + 13}, 12, colour_of(medal));
    }
    place = around(place.centre(), {place.size().x, 36});
    draw_stars(ui.canvas, cut_top(place, 17).centre(), 13, medal);
    draw_label(ui.canvas, place,
               result_text(ui, mission.rules().measure, mission.medals[i], miles, 1),
               theme::body_text, theme::paper, Align::Centre);
  }
}

std::string name_of_prize(std::string_view prize) {
  if (prize.empty()) return {};
  if (find_file(built_in_cars(), prize).empty()) return std::string(prize) + " paint";
  return "the " + built_in_car(prize).name;
}

void start_mission(Game& game, uint32_t index) {
  game.career().start(index);
  game.close_all();
}

}  // namespace lowbeam
