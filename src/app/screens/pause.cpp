#include "app/build/build_screens.hpp"
#include "app/screens/mission_card.hpp"

namespace lowbeam {
namespace {

size_t place_count(const Game& game) { return game.abilities().is_native ? 10 : 9; }

class PauseScreen final : public Screen {
 public:
  std::string_view name() const override { return "pause"; }

  void update(Game& game, Ui& ui) override {
    constexpr float width = 660;
    const Mission* mission = game.drive().simulation().mission();
    draw_shade(ui, width);
    Page frame = page(ui, mission != nullptr ? mission->spec.title : game.world().file.name);
    Box body = cut_left(frame.body, std::min(width, frame.body.size().x));
    const size_t rows = ui.is_upright() ? (place_count(game) + 2) / 3 : 2;
    const size_t top_rows = ui.is_upright() && mission != nullptr ? 2 : 1;
    const float top_height = static_cast<float>(top_rows) * (theme::row_height + theme::gap);
    const float grid_height = std::min(body.size().y - top_height, static_cast<float>(rows) * 112);
    const float spare = body.size().y - top_height - grid_height;
    if (ui.is_upright()) draw_progress(game, ui, cut_top(body, spare), true);
    offer_driving(game, ui, cut_top(body, top_height - theme::gap, theme::gap), top_rows);
    offer_places(game, ui, cut_top(body, grid_height, 10), rows);
    if (!ui.is_upright()) draw_progress(game, ui, body, false);
    if (frame.closed || ui.input().was_pressed(Button::PadStart)) game.close();
  }

 private:
  static void offer_driving(Game& game, Ui& ui, const Box& box, size_t rows) {
    const Mission* mission = game.drive().simulation().mission();
    size_t count = 0;
    const auto offer = [&](std::string_view label, Icon icon) {
      const Look look{icon, count == 0};
      return button(ui,
                    cell(box, count++, mission != nullptr && rows == 1 ? 4 : 2, rows, theme::gap),
                    label, look);
    };
    if (offer("Drive on", Icon::Play)) game.close();
    if (offer("Back to the road", Icon::Road)) {
      game.drive().controls.reset = true;
      game.close();
    }
    if (mission == nullptr) return;
    if (offer("Retry", Icon::Retry)) start_mission(game, mission->index);
    if (offer("Free drive", Icon::Car)) {
      game.career().leave();
      game.close();
    }
  }

  // A mission has its own car, sky and roads.
  static void offer_places(Game& game, Ui& ui, const Box& box, size_t rows) {
    const bool is_free = !game.career().is_in_mission();
    size_t count = 0;
    const auto offer = [&](std::string_view label, Icon icon, bool enabled = true) {
      return tile(ui, filled_cell(box, count++, rows == 2 ? 5 : 3, place_count(game), theme::gap),
                  label, {icon, false, enabled});
    };
    if (offer("Missions", Icon::Flag)) game.open(missions_screen(game));
    if (offer("Map", Icon::Map)) game.open(map_screen());
    if (offer("Garage", Icon::Car, is_free)) game.open(garage_screen(game));
    if (offer("World", Icon::Globe)) game.open(worlds_screen(game));
    if (offer("Weather", Icon::Sky, is_free)) game.open(sky_screen());
    if (offer("Photo", Icon::Camera)) game.open(photo_screen(game));
    if (offer("Replay", Icon::Film)) {
      if (game.drive().has_replay()) {
        game.watch(game.drive().replay());
      } else {
        game.errands.to_open = FileKind::Replay;
      }
    }
    if (offer("Build", Icon::Build, is_free)) game.open(build::build_screen());
    if (offer("Settings", Icon::Sliders)) game.open(settings_screen());
    if (game.abilities().is_native && offer("Quit", Icon::Power)) game.requests.quit = true;
  }

  static void draw_progress(const Game& game, Ui& ui, Box box, bool stacked) {
    const float height = stacked ? 120.0f : 40.0f;
    const Career& career = game.career();
    uint32_t stars = 0;
    for (const MissionSpec& mission : career.missions())
      stars += static_cast<uint32_t>(career.medal_of(mission));
    if (box.size().y < height) return;
    const Box strip = cut_top(box, height, 4);
    size_t count = 0;
    const auto tally = [&](Icon icon, std::string_view label, size_t part, size_t whole) {
      if (whole == 0) return;
      Box place =
          inset(stacked ? cell(strip, count++, 1, 3, 0) : cell(strip, count++, 3, 1, 20), {4, 4});
      draw_icon(ui.canvas, icon, cut_left(place, 20, 10).centre(), 20, theme::amber);
      draw_bar(ui.canvas, cut_bottom(place, 3, 3), ratio(part, whole), theme::amber);
      draw_label(ui.canvas, place, label, theme::small_text, theme::grey);
      draw_label(ui.canvas, place, ui.format("{} of {}", part, whole), theme::small_text,
                 theme::paper, Align::Right);
    };
    tally(Icon::Flag, "Missions won", count_wins(career.progress()), career.missions().size());
    tally(Icon::Star, "Stars", stars, 3 * career.missions().size());
    tally(Icon::Gem, "Found", career.progress().found.size(), career.collectible_count());
    if (box.size().y >= 20)
      draw_label(ui.canvas, cut_top(box, 20), game.world().file.credit, theme::small_text,
                 theme::grey);
  }
};

}  // namespace

std::unique_ptr<Screen> pause_screen() { return std::make_unique<PauseScreen>(); }

}  // namespace lowbeam
