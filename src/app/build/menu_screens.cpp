#include <utility>

#include "app/build/build_screens.hpp"
#include "app/build/project.hpp"
#include "app/screens/screens.hpp"
#include "core/text.hpp"

namespace lowbeam::build {
namespace {

constexpr float menu_width = 420;

// A grid of letters, for fingers, which a keyboard types into as well.
class NameScreen final : public Screen {
 public:
  explicit NameScreen(std::string name) : name_(std::move(name)) {}

  std::string_view name() const override { return "build name"; }
  void dress(Game& game, Snapshot& moment) override { dress_for_building(game, moment); }

  void update(Game& game, Ui& ui) override {
    constexpr std::string_view letters = "1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM-";
    const Input& input = ui.input();
    draw_shade(ui, menu_width);
    Box body = page_area(ui);
    body = cut_left(body, std::min(520.0f, body.size().x));
    const Box top = cut_top(body, theme::row_height, theme::gap);
    const bool done = ui.take_tap(draw_field(ui, top), "Done").has_value();
    const Box grid = cut_top(body, std::min(body.size().y, 4 * (theme::row_height + 4)));
    const auto key = [&](size_t index, std::string_view label, Icon icon) {
      const Box box = cell(grid, index, 10, 4, 4);
      draw_row(ui.canvas, box, false);
      if (icon == Icon::None)
        draw_label(ui.canvas, box, label, theme::body_text, theme::paper, Align::Centre);
      draw_icon(ui.canvas, icon, box.centre(), 16, theme::paper);
      return ui.take_tap(box, label).has_value();
    };
    for (size_t i = 0; i < letters.size(); ++i) {
      if (key(i, letters.substr(i, 1), Icon::None)) type(letters[i]);
    }
    for (size_t i = 0; i < printing_key_count; ++i) {
      const std::string_view label = input.label(static_cast<Button>(i));
      if (input.was_pressed(static_cast<Button>(i)) &&
          letters.find(label) != std::string_view::npos) {
        type(label[0]);
      }
    }
    game.requests.toggle_fullscreen = false;  // F is a letter here
    if (key(38, "Space", Icon::Space) || input.was_pressed(Button::Space)) type(' ');
    if (key(39, "Rub out", Icon::Back) || input.was_pressed(Button::Backspace)) rub_out();
    const bool confirms = done || input.was_pressed(Button::Enter);
    while (confirms && name_.ends_with(' ')) name_.pop_back();
    if (confirms && !name_.empty()) game.project->rename(name_);
    if (confirms || input.was_pressed(Button::Escape) || input.was_pressed(Button::PadEast))
      game.close();
  }

 private:
  // Returns the box of its button.
  Box draw_field(Ui& ui, Box box) const {
    const Box button = cut_right(box, 84, theme::gap);
    ui.canvas.panel(button, theme::corner, {theme::amber, 1});
    draw_label(ui.canvas, button, "Done", theme::body_text, theme::ink, Align::Centre);
    draw_row(ui.canvas, box, true);
    draw_label(ui.canvas, inset(box, {14, 0}), ui.format("{}{}", name_, is_fresh_ ? "" : "|"),
               theme::body_text, is_fresh_ ? theme::grey : theme::paper);
    return button;
  }

  // Each word gets a capital. The first letter replaces the old name.
  void type(char letter) {
    constexpr size_t longest = 28;
    if (std::exchange(is_fresh_, false)) name_.clear();
    const bool begins_word = name_.empty() || name_.back() == ' ';
    if (name_.size() >= longest || (letter == ' ' && begins_word)) return;
    name_ += begins_word ? letter : lower_case({&letter, 1})[0];
  }

  void rub_out() {
    is_fresh_ = false;
    while (!name_.empty() && (name_.back() & 0xc0) == 0x80) name_.pop_back();
    if (!name_.empty()) name_.pop_back();
  }

  std::string name_;
  bool is_fresh_ = true;
};

class MenuScreen final : public Screen {
 public:
  std::string_view name() const override { return "build menu"; }
  void dress(Game& game, Snapshot& moment) override { dress_for_building(game, moment); }

  void update(Game& game, Ui& ui) override {
    constexpr std::array<std::string_view, 3> lights{"Day", "Evening", "Night"};
    Project& project = *game.project;
    if (const auto news = project.keep_draft()) game.notify(*news);
    draw_shade(ui, menu_width);
    Page frame = page(ui, project.name());
    Box body = cut_left(frame.body, std::min(menu_width, frame.body.size().x));
    const auto next = [&] { return cut_top(body, theme::row_height, theme::gap); };
    const auto half = [](const Box& row, size_t index) {
      return cell(row, index, 2, 1, theme::gap);
    };
    const bool is_saved = project.is_on_shelf() && !project.has_unsaved_work();
    Box row = next();
    if (button(ui, half(row, 0), is_saved ? "Saved" : "Save", {Icon::Tick, !is_saved})) save(game);
    if (button(ui, half(row, 1), "Share as a file", {Icon::Keep}))
      game.errands.to_keep = project.as_file();
    row = next();
    if (button(ui, half(row, 0), "Rename", {Icon::Build}))
      game.open(std::make_unique<NameScreen>(project.name()));
    if (button(ui, half(row, 1), "New or open", {Icon::Open})) game.open(shelf_screen());
    const auto light = static_cast<size_t>(project.light);
    const int step = stepper(ui, next(), "Build by", lights[light]);
    project.light = static_cast<Light>((light + lights.size() + step) % lights.size());
    if (!ui.by_touch()) draw_keys(ui, inset(body, {0, 10}));
    if (frame.closed || ui.input().was_pressed(Button::PadStart)) game.close();
  }

 private:
  static void save(Game& game) {
    try {
      game.project->save();
      game.notify(std::format("{} is saved", game.project->name()));
    } catch (const std::runtime_error& error) {
      game.notify(
          std::format("It could not be saved: {}. Share it as a file instead.", error.what()));
    }
  }

  static void draw_keys(Ui& ui, Box body) {
    const Input& input = ui.input();
    const std::array<Hint, 8> hints{
        {{{"1", "7"}, "Tools; again for the next"},
         {{input.label(Button::LeftBracket), input.label(Button::RightBracket)}, "Size or kind"},
         {{"Z", "Y"}, "Undo and redo"},
         {{"Enter"}, "Drive"},
         {{"Arrows"}, "Move about"},
         {{input.label(Button::Q), input.label(Button::E)}, "Turn"},
         {{"Shift"}, "Drag to move, with any tool"},
         {{input.label(Button::Minus), input.label(Button::Equal)}, "Zoom"}}};
    const Box grid = cut_top(body, 4 * 32);
    for (size_t i = 0; i < hints.size(); ++i) {
      const Box place = cell(grid, i, 2, 4, theme::gap);
      draw_hint(ui.canvas, {place.low.x + (i % 2 == 0 ? 0.0f : 30.0f), place.centre().y}, hints[i]);
    }
  }
};

}  // namespace

std::unique_ptr<Screen> menu_screen() { return std::make_unique<MenuScreen>(); }

}  // namespace lowbeam::build
