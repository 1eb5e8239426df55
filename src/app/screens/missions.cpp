#include "app/screens/mission_card.hpp"

namespace lowbeam {
namespace {

std::string_view wins_needed(Ui& ui, const MissionSpec& mission, const Career& career) {
  const uint32_t wins = mission.needs - count_wins(career.progress());
  return ui.format("Win {} more {}", wins, wins == 1 ? "mission" : "missions");
}

void draw_entry(Ui& ui, const Box& box, const MissionSpec& mission, const Career& career,
                bool lit) {
  const bool open = is_open(mission, career.progress());
  draw_row(ui.canvas, box, lit);
  Box inner = inset(box, {14, 8});
  draw_icon(ui.canvas, open ? icon_of(mission.kind) : Icon::Lock, cut_left(inner, 22, 14).centre(),
            22, open ? theme::amber : theme::dim);
  const Vec2 stars = cut_right(inner, 48, 4).centre();
  if (open) draw_stars(ui.canvas, stars, 15, career.medal_of(mission));
  draw_label(ui.canvas, cut_top(inner, 20), mission.title, theme::body_text,
             open ? theme::paper : theme::grey);
  draw_label(ui.canvas, inner,
             open ? capitalised(ui, name_of(mission.kind)) : wins_needed(ui, mission, career),
             theme::small_text, theme::grey);
}

class MissionsScreen final : public Screen {
 public:
  explicit MissionsScreen(const Career& career) {
    focus.control = career.next_mission().value_or(0);
  }

  std::string_view name() const override { return "missions"; }

  void update(Game& game, Ui& ui) override {
    constexpr float stride = 57;
    const Career& career = game.career();
    const auto count = static_cast<uint32_t>(career.missions().size());
    draw_shade(ui, 1000);
    Page frame = page(ui, "Missions");
    frame.corner.high.x = frame.body.high.x = std::min(frame.body.high.x, frame.body.low.x + 1000);
    draw_label(ui.canvas, frame.corner,
               ui.format("{} of {} won", count_wins(career.progress()), count), theme::body_text,
               theme::amber, Align::Right);
    const bool has_card = frame.body.size().x > 620;
    const Box view = has_card ? cut_left(frame.body, ui.is_small() ? 320 : 380, 28) : frame.body;
    Box rest = ui.begin_list(view, stride * static_cast<float>(count) - 5);
    for (uint32_t i = 0; i < count; ++i) {
      const Box box = cut_top(rest, stride - 5, 5);
      const Handling handling = ui.control(box, career.missions()[i].title);
      if (box.high.y > view.low.y && box.low.y < view.high.y) {
        draw_entry(ui, box, career.missions()[i], career,
                   handling.lit || (handling.focused && has_card));
      }
      if (handling.pressed) game.open(briefing_screen(i));
    }
    ui.end_list();
    if (count == 0) {
      draw_paragraph(ui.canvas, view, "This world has too little road for a mission.",
                     theme::body_text, {theme::paper, 1});
    } else if (has_card) {
      card_.show(game, std::min(static_cast<uint32_t>(focus.control), count - 1));
      card_.draw_medals(game, ui, cut_bottom(frame.body, 50, theme::gap));
      card_.draw_story(game, ui, cut_bottom(frame.body, 118, theme::gap));
      if (frame.body.size().y > 60) card_.draw_route(game, ui, frame.body);
    }
    if (frame.closed) game.close();
  }

 private:
  MissionCard card_;
};

class BriefingScreen final : public Screen {
 public:
  explicit BriefingScreen(uint32_t index) : index_(index) {}

  std::string_view name() const override { return "briefing"; }

  void update(Game& game, Ui& ui) override {
    const MissionSpec& mission = game.career().missions()[index_];
    card_.show(game, index_);
    draw_shade(ui, 900);
    const Page frame = page(ui, mission.title);
    Box body = frame.body;
    constexpr float column_height = 246;
    Box column;
    if (ui.is_upright()) {
      column = cut_bottom(body, column_height, 14);
    } else {
      body.high = glm::min(body.high, body.low + Vec2{900, 340});
      column = cut_left(body, std::min(400.0f, std::max(340.0f, body.size().x / 2)), 24);
    }
    if (std::min(body.size().x, body.size().y) > 70) card_.draw_route(game, ui, body);
    offer(game, ui, cut_bottom(column, theme::row_height, theme::gap), mission);
    card_.draw_medals(game, ui, cut_bottom(column, 50, theme::gap));
    card_.draw_story(game, ui, column);
    if (frame.closed) game.close();
  }

 private:
  void offer(Game& game, Ui& ui, const Box& box, const MissionSpec& mission) const {
    const Career& career = game.career();
    if (!is_open(mission, career.progress())) {
      button(ui, box, wins_needed(ui, mission, career), {Icon::Lock, false, false});
      return;
    }
    const bool can_go = card_.can_be_driven();
    if (button(ui, cell(box, 0, 2, 1, theme::gap), "Start", {Icon::Play, true, can_go})) {
      start_mission(game, index_);
    }
    if (button(ui, cell(box, 1, 2, 1, theme::gap), "Show the way", {Icon::Pin, false, can_go})) {
      game.career().leave();
      const Vec3 start = mission.route[0];
      game.navigator().destination = start + up_axis * game.world().ground.height(on_map(start));
      game.close_all();
    }
  }

  uint32_t index_;
  MissionCard card_;
};

}  // namespace

std::unique_ptr<Screen> missions_screen(const Game& game) {
  return std::make_unique<MissionsScreen>(game.career());
}
std::unique_ptr<Screen> briefing_screen(uint32_t mission) {
  return std::make_unique<BriefingScreen>(mission);
}

}  // namespace lowbeam
