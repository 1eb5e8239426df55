#include "app/screens/mission_card.hpp"

namespace lowbeam {
namespace {

// Keys that were meant for the car must not choose anything.
constexpr float settling_s = 0.7f;

class ResultsScreen final : public Screen {
 public:
  explicit ResultsScreen(Game& game)
      : winnings_(game.career().finish()), prize_(name_of_prize(winnings_.prize)) {}

  std::string_view name() const override { return "results"; }
  // Once the car has stopped there is nothing more worth putting in the replay.
  bool stops_time() const override { return age_s_ > 5; }

  void update(Game& game, Ui& ui) override {
    Drive& drive = game.drive();
    const MissionStatus status = status_of(drive.simulation());
    if (status.mission == nullptr) {
      game.close();
      return;
    }
    age_s_ += ui.dt_s();
    drive.on_autopilot = true;  // it pulls up along the road
    if (game.preferences().bindings.was_given(ui.input(), Action::Reset) &&
        ui.input().hands != Hands::Gamepad) {
      start_mission(game, status.mission->index);
      return;
    }
    lay_out(game, ui, status);
  }

  void dress(Game& game, Snapshot& moment) override {
    if (game.drive().camera.steady) return;
    const float turned = ease(0, 3, age_s_);
    view_.bearing_rad = mix(pi, 2.3f, turned);
    const Camera aside = view_of_car(game.drive().simulation(), moment.car, view_);
    moment.camera = {blend(moment.camera.pose, aside.pose, turned),
                     mix(moment.camera.fov_rad, aside.fov_rad, turned)};
  }

 private:
  void lay_out(Game& game, Ui& ui, const MissionStatus& status) {
    constexpr float report_height = 222;
    constexpr float choices_height = 2 * theme::row_height + theme::gap;
    Box rest = page_area(ui);
    Box report;
    Box choices;
    if (ui.is_upright()) {
      ui.canvas.wash({Vec2{0}, ui.canvas.size()}, theme::ink, {0.9f, 0.9f, 0.1f, 0.1f});
      report = cut_top(rest, report_height + 20);
      report.low.y += 20;
      choices = cut_bottom(rest, choices_height);
    } else {
      draw_shade(ui, 380);
      Box column = cut_left(rest, std::min(380.0f, rest.size().x * 0.52f), 16);
      const bool is_low = column.size().y < report_height + choices_height + 8;
      column = around(column.centre(),
                      {column.size().x, report_height + (is_low ? 0 : choices_height + 8)});
      report = cut_top(column, report_height, 8);
      choices = is_low ? cut_bottom(rest, choices_height) : column;
    }
    view_.place = rest.centre() / ui.canvas.size() + Vec2{0, ui.is_upright() ? 0 : 0.08f};
    view_.aspect = ui.canvas.size().x / ui.canvas.size().y;
    draw_report(game, ui, report, status);
    if (age_s_ > settling_s || ui.dt_s() == 0) offer(game, ui, choices, status);
  }

  void draw_report(const Game& game, Ui& ui, Box box, const MissionStatus& status) const {
    const bool miles = game.preferences().miles;
    const Medal medal = winnings_.medal;
    const bool is_won = status.phase == Phase::Won;
    draw_label(ui.canvas, cut_top(box, 22), status.mission->spec.title, theme::body_text,
               theme::grey);
    Box heading = cut_top(box, 52);
    if (is_won) {
      const int shown = std::min(static_cast<int>(medal), 1 + static_cast<int>(age_s_ / 0.25f));
      draw_stars(ui.canvas, cut_right(heading, 108).centre(), 34, static_cast<Medal>(shown));
    }
    const std::string_view verdict =
        is_won ? capitalised(ui, medal_names[static_cast<size_t>(medal)]) : status.objective;
    const bool fits = ui.canvas.text_width(verdict, theme::heading_text) < heading.size().x;
    draw_label(ui.canvas, heading, verdict, fits ? theme::heading_text : theme::large_text,
               is_won ? colour_of(medal) : theme::paper);
    Box line = cut_top(box, 30, 10);
    const std::string_view result = result_text(ui, status.measure, status.result, miles);
    draw_label(ui.canvas, cut_left(line, ui.canvas.text_width(result, theme::large_text), 14),
               result, theme::large_text, theme::paper);
    std::string_view remark = winnings_.is_best ? "Your best yet" : "";
    if (winnings_.was_helped) remark = "With the autopilot";
    if (!is_won && status.racers > 0)
      remark = ui.format("Place {} of {}", status.place, status.racers);
    draw_label(ui.canvas, line, remark, theme::body_text, theme::amber);
    draw_targets(ui, cut_top(box, 50, 8), *status.mission, medal, miles);
    const auto announce = [&](Icon icon, std::string_view text) {
      Box row = cut_top(box, 24);
      draw_icon(ui.canvas, icon, cut_left(row, 18, 10).centre(), 18, theme::green);
      draw_label(ui.canvas, row, text, theme::body_text, theme::green);
    };
    if (!prize_.empty()) announce(Icon::Car, ui.format("Unlocked {}", prize_));
    if (const uint32_t count = winnings_.missions_opened; count > 0) {
      announce(Icon::Flag, ui.format("{} new {}", count, count == 1 ? "mission" : "missions"));
    }
  }

  static void offer(Game& game, Ui& ui, const Box& box, const MissionStatus& status) {
    Drive& drive = game.drive();
    const uint32_t index = status.mission->index;
    const bool is_won = status.phase == Phase::Won;
    size_t count = 0;
    const auto choice = [&](std::string_view label, Icon icon, bool enabled = true) {
      const Look look{icon, count == 0, enabled};
      return button(ui, cell(box, count++, 2, 2, theme::gap), label, look);
    };
    if (is_won) {
      const std::optional<uint32_t> next = game.career().next_mission();
      if (choice(next ? "Next mission" : "Missions", Icon::Flag)) {
        game.open(next ? briefing_screen(*next) : missions_screen(game));
      }
    }
    if (choice("Retry", Icon::Retry) || ui.input().was_pressed(Button::PadNorth))
      start_mission(game, index);
    if (!is_won && choice("Rewind", Icon::Rewind)) {
      drive.rewinding = true;
      drive.advance(drive.rewind_left_s());
      drive.rewinding = false;
      drive.on_autopilot = false;
      game.close();
    }
    if (choice("Replay", Icon::Film, drive.has_replay())) game.watch(drive.replay());
    if (choice("Free drive", Icon::Road) || ui.goes_back()) {
      game.career().leave();
      game.close_all();
    }
  }

  Winnings winnings_;
  std::string prize_;
  float age_s_ = 0;
  CarView view_{.distance_m = 8.5f, .rise_rad = 0.12f, .fov_rad = 44 * degree};
};

}  // namespace

std::unique_ptr<Screen> results_screen(Game& game) { return std::make_unique<ResultsScreen>(game); }

}  // namespace lowbeam
