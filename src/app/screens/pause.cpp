#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

class PauseScreen final : public Screen {
 public:
  std::string_view name() const override { return "pause"; }

  void update(Game& game, Ui& ui) override {
    const float width = 600;
    draw_shade(ui, width);
    Page frame = page(ui, game.world().file.name);
    Box body = cut_left(frame.body, std::min(width, frame.body.size().x));
    const Box top = cut_top(body, theme::row_height, theme::gap);
    if (button(ui, cell(top, 0, 2, 1, theme::gap), "Drive on", {Icon::Play, true})) game.close();
    if (button(ui, cell(top, 1, 2, 1, theme::gap), "Back to the road", {Icon::Road})) {
      game.drive().controls.reset = true;
      game.close();
    }
    const size_t columns = ui.is_upright() ? 3 : 5;
    const size_t rows = ui.is_upright() ? 4 : 2;
    const Box grid = cut_top(body, std::min(body.size().y, static_cast<float>(rows) * 104));
    size_t count = 0;
    const auto offer = [&](std::string_view label, Icon icon, bool enabled = true) {
      return tile(ui, cell(grid, count++, columns, rows, theme::gap), label,
                  {icon, false, enabled});
    };
    if (offer("Garage", Icon::Car)) game.open(garage_screen(game));
    if (offer("World", Icon::Globe)) game.open(worlds_screen());
    if (offer("Weather", Icon::Sky)) game.open(sky_screen());
    if (offer("Settings", Icon::Sliders)) game.open(settings_screen());
    if (game.abilities().is_native && offer("Quit", Icon::Power)) game.requests.quit = true;
    if (frame.closed || ui.input().was_pressed(Button::PadStart)) game.close();
  }
};

}  // namespace

std::unique_ptr<Screen> pause_screen() { return std::make_unique<PauseScreen>(); }

}  // namespace lowbeam
