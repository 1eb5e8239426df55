#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

class WorldsScreen final : public Screen {
 public:
  std::string_view name() const override { return "worlds"; }

  void update(Game& game, Ui& ui) override {
    draw_shade(ui, 400);
    Page frame = page(ui, "World");
    OptionRows rows(game, ui, cut_left(frame.body, std::min(400.0f, frame.body.size().x)));
    for (const EmbeddedFile& file : built_in_worlds()) {
      if (button(ui, rows.next(), capitalised(ui, file.name), {Icon::Globe})) {
        game.change_world(open_world(file.bytes, file.name, {}));
      }
    }
    if (button(ui, rows.next(), "Open a file", {Icon::Open}))
      game.errands.to_open = FileKind::World;
    if (frame.closed) game.close();
  }
};

}  // namespace

std::unique_ptr<Screen> worlds_screen() { return std::make_unique<WorldsScreen>(); }

}  // namespace lowbeam
