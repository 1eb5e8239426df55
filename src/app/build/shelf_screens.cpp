#include <algorithm>
#include <utility>

#include "app/build/build_screens.hpp"
#include "app/build/project.hpp"
#include "app/screens/screens.hpp"

namespace lowbeam::build {
namespace {

constexpr float shelf_width = 520;

// Any work in hand stays on the shelf as a draft.
void build_on(Game& game, const std::function<WorldFile()>& read,
              const std::optional<Kept>& source = {}) {
  try {
    game.change_world(build_world(read()));
  } catch (const std::runtime_error& error) {
    game.notify(
        std::format("{} could not be opened: {}", source ? source->name : "It", error.what()));
    return;
  }
  game.project = std::make_shared<Project>(game.shared_world(), game.storage(), source);
}

void open_kept(Game& game, const Kept& kept) {
  build_on(game, [&] { return parse_world_file(Shelf(game.storage()).read(kept)); }, kept);
}

// Returns whether it has gone.
bool throw_away(Game& game, const Kept& kept) {
  try {
    Shelf(game.storage()).remove(kept);
    return true;
  } catch (const std::runtime_error& error) {
    game.notify(std::format("{} could not be deleted: {}", kept.name, error.what()));
    return false;
  }
}

class ShelfScreen final : public Screen {
 public:
  std::string_view name() const override { return "build worlds"; }
  void dress(Game& game, Snapshot& moment) override { dress_for_building(game, moment); }

  void update(Game& game, Ui& ui) override {
    if (!std::exchange(has_listed_, true)) list(game);
    draw_shade(ui, shelf_width);
    Page frame = page(ui, "Build on");
    const Box view = cut_left(frame.body, std::min(shelf_width, frame.body.size().x));
    const size_t columns = ui.is_upright() ? 3 : 6;
    const size_t rows = (3 + built_in_worlds().size() + columns - 1) / columns;
    const float starts_height = static_cast<float>(rows) * (tile_height + theme::gap) - theme::gap;
    const float list_height = static_cast<float>(kept_.size()) * (theme::row_height + theme::gap);
    Box rest = ui.begin_list(view, starts_height + heading_height + list_height);
    offer_starts(game, ui, cut_top(rest, starts_height), columns, rows);
    draw_label(ui.canvas, inset(cut_top(rest, heading_height), {2, 0}),
               kept_.empty() ? "The worlds that you save will be here" : "Your worlds",
               theme::body_text, theme::grey);
    for (size_t i = 0; i < kept_.size(); ++i)
      offer_kept(game, ui, cut_top(rest, theme::row_height, theme::gap), i);
    ui.end_list();
    if (frame.closed) game.close();
  }

 private:
  static constexpr float tile_height = 84;
  static constexpr float heading_height = 48;

  void list(Game& game) {
    try {
      kept_ = Shelf(game.storage()).list();
    } catch (const std::runtime_error& error) {
      game.notify(std::format("Your worlds could not be read: {}", error.what()));
    }
  }

  static void go_on(Game& game) {
    if (game.is_showing_edits()) {
      while (game.screen().name() != "build") game.close();
    } else {
      game.close_all();
      game.open(build_screen());
    }
  }

  static void offer_starts(Game& game, Ui& ui, const Box& grid, size_t columns, size_t rows) {
    size_t count = 0;
    const auto offer = [&](std::string_view label, Icon icon) {
      return tile(ui, cell(grid, count++, columns, rows, theme::gap), label, {icon});
    };
    if (offer("This one", Icon::Pin)) go_on(game);
    if (offer("Blank", Icon::Hill)) build_on(game, blank_land);
    for (const EmbeddedFile& world : built_in_worlds()) {
      if (offer(capitalised(ui, world.name), Icon::Globe)) {
        build_on(game, [&] { return parse_world_file(find_file(built_in_worlds(), world.name)); });
      }
    }
    if (offer("A file", Icon::Open)) game.errands.to_open = FileKind::World;
  }

  // Deleting takes two presses.
  void offer_kept(Game& game, Ui& ui, Box row, size_t index) {
    const Kept kept = kept_[index];
    const bool is_in_hand = game.project && game.project->owns(kept);
    const Box bin = cut_right(row, 104, theme::gap);
    const std::string_view label = kept.is_draft ? ui.format("{} (unsaved)", kept.name) : kept.name;
    if (button(ui, row, label, {kept.is_draft ? Icon::Clock : Icon::Map})) {
      if (is_in_hand && (kept.is_draft || !game.project->has_unsaved_work())) {
        go_on(game);
      } else {
        open_kept(game, kept);
      }
    }
    const bool is_doomed = doomed_ == index;
    const std::string_view at_rest = is_in_hand ? "In use" : "Delete";
    if (!button(ui, bin, is_doomed ? "For good?" : at_rest, {Icon::None, is_doomed, !is_in_hand}))
      return;
    doomed_ = is_doomed ? std::nullopt : std::optional(index);
    if (is_doomed && throw_away(game, kept))
      kept_.erase(kept_.begin() + static_cast<ptrdiff_t>(index));
  }

  std::vector<Kept> kept_;
  bool has_listed_ = false;
  std::optional<size_t> doomed_;
};

class RecoveryScreen final : public Screen {
 public:
  RecoveryScreen(Kept draft, size_t others) : draft_(std::move(draft)), others_(others) {}

  std::string_view name() const override { return "build recovery"; }

  void update(Game& game, Ui& ui) override {
    constexpr float width = 400;
    draw_shade(ui, width);
    Page frame = page(ui, "Unsaved work");
    Box body = cut_left(frame.body, std::min(width, frame.body.size().x));
    const std::string_view words = ui.format(
        "You were building {}, and it has been kept.{} The Build menu lists your worlds at any "
        "time.",
        draft_.name, others_ > 0 ? " So has other work." : "");
    cut_top(body, draw_paragraph(ui.canvas, body, words, theme::body_text, {theme::paper, 1}), 18);
    const Box row = cut_top(body, theme::row_height);
    if (button(ui, cell(row, 0, 2, 1, theme::gap), "Build on", {Icon::Build, true}))
      open_kept(game, draft_);
    if (button(ui, cell(row, 1, 2, 1, theme::gap), "Not now") || frame.closed) game.close();
  }

 private:
  Kept draft_;
  size_t others_;
};

}  // namespace

std::unique_ptr<Screen> shelf_screen() { return std::make_unique<ShelfScreen>(); }

std::unique_ptr<Screen> recovery_screen(Storage& storage) {
  std::vector<Kept> drafts;
  try {
    drafts = Shelf(storage).take_unseen_drafts();
  } catch (const std::runtime_error&) {
    return nullptr;  // the save's keeper tells of storage that fails
  }
  if (drafts.empty()) return nullptr;
  return std::make_unique<RecoveryScreen>(drafts.back(), drafts.size() - 1);
}

}  // namespace lowbeam::build
