#include "app/screens/screens.hpp"
#include "render/tiers.hpp"

namespace lowbeam {
namespace {

constexpr std::array<std::string_view, 5> tab_names{"Picture", "Driving", "Controls", "Sound",
                                                    "Save"};

void offer_picture(Game& game, Ui& ui, OptionRows& rows) {
  const Preferences& preferences = game.preferences();
  const size_t tier = preferences.tier.value_or(tiers.size());
  const std::string_view in_use = tiers[game.tier_in_use].name;
  if (const int step = stepper(
          ui, rows.next(), "Quality",
          preferences.tier ? capitalised(ui, tiers[tier].name) : ui.format("Auto: {}", in_use))) {
    const size_t next = (tier + tiers.size() + 1 + step) % (tiers.size() + 1);
    game.choose("quality", next < tiers.size() ? tiers[next].name : "auto");
  }
  rows.percent("Brightness", "brightness", preferences.brightness, {0.5f, 2.5f, 0.1f});
  rows.choice("Text size", "text-size", text_size_names,
              std::ranges::find(text_scales, preferences.text_scale) - text_scales.begin());
  const CameraChoice camera = game.drive().camera;
  rows.choice("Camera", "camera", std::span(view_names).first(driving_views),
              std::min(static_cast<size_t>(camera.view), driving_views),
              view_names[static_cast<size_t>(camera.view)]);
  rows.toggle("Steady camera", "steady-camera", camera.steady);
  rows.toggle("Flashes and flicker", "flashes", game.drive().shows_flashes);
  rows.choice("Units", "units", unit_names, preferences.miles ? 1 : 0);
  if (game.abilities().can_fill_screen && button(ui, rows.next(), "Full screen", {Icon::Eye})) {
    game.requests.toggle_fullscreen = true;
  }
}

void offer_driving(Game& game, Ui& ui, OptionRows& rows) {
  static constexpr std::array<std::string_view, 2> presets{"arcade", "simulation"};
  static constexpr std::array<std::string_view, 4> labels{
      "Anti-lock brakes", "Traction control", "Stability control", "Counter-steer help"};
  const Controls controls = game.drive().controls;
  const Assists assists = controls.assists;
  const size_t preset = assists == simulation_assists ? 1 : 2;
  rows.choice("Assists", "assists", presets, assists == arcade_assists ? 0 : preset, "custom");
  for (size_t i = 0; i < labels.size(); ++i) {
    if (!toggle(ui, rows.next(), labels[i], assists.*each_assist[i])) continue;
    Assists changed = assists;
    changed.*each_assist[i] = !(assists.*each_assist[i]);
    game.choose("assists", list_assists(changed));
  }
  rows.choice("Gears", "gears", gearbox_names, controls.manual_gears ? 1 : 0);
  rows.toggle("High beam", "high-beam", controls.high_beam);
  rows.toggle("Autopilot", "autopilot", game.drive().on_autopilot);
}

void offer_sound(Game& game, Ui& /*ui*/, OptionRows& rows) {
  constexpr std::array<std::string_view, 4> labels{"Volume", "Engine", "Effects", "Ambience"};
  for (size_t i = 0; i < labels.size(); ++i) {
    rows.percent(labels[i], volume_options[i], game.preferences().volumes.shares[i],
                 {.stride = 0.1f});
  }
}

void offer_save(Game& game, Ui& ui, OptionRows& rows) {
  if (button(ui, rows.next(), "Export the save", {Icon::Keep})) {
    game.errands.to_keep = NamedFile{"lowbeam-save.json", game.keeper().export_save()};
  }
  if (button(ui, rows.next(), "Import a save", {Icon::Open})) game.errands.to_open = FileKind::Save;
  draw_paragraph(ui.canvas, inset(rows.next(), {4, 6}),
                 game.abilities().storage != nullptr
                     ? "Progress and settings save by themselves. An import keeps the better of "
                       "each result, so nothing is lost."
                     : "Nothing is kept when this game closes, unless you export it.",
                 theme::body_text, {theme::grey, 1});
}

class SettingsScreen final : public Screen {
 public:
  explicit SettingsScreen(size_t tab) : tab_(tab) {}

  std::string_view name() const override { return "settings"; }

  void update(Game& game, Ui& ui) override {
    constexpr float width = 520;
    draw_shade(ui, width);
    if (awaited_) {
      await_button(game, ui);
      return;
    }
    Page frame = page(ui, "Settings",
                      {{{ui.label(Button::Q, Button::PadLeftShoulder),
                         ui.label(Button::E, Button::PadRightShoulder)},
                        "Page"}});
    Box view = cut_left(frame.body, std::min(width, frame.body.size().x));
    const bool beside_title = ui.is_small() && frame.corner.size().x > 340;
    const Box strip =
        beside_title
            ? inset(cut_left(frame.corner, std::min(frame.corner.size().x, 420.0f)), {0, 2})
            : cut_top(view, 40, 12);
    if (beside_title) view.high.x = strip.high.x;
    if (const size_t tab = tabs(ui, strip, tab_names, tab_); tab != tab_) {
      tab_ = tab;
      focus = {};
      rows_ = 0;
    }
    const size_t before = ui.controls().size();
    OptionRows rows(game, ui, ui.begin_list(view, OptionRows::height_of(rows_)));
    constexpr std::array<void (*)(Game&, Ui&, OptionRows&), tab_names.size()> pages{
        offer_picture, offer_driving, nullptr, offer_sound, offer_save};
    tab_ == controls_tab ? offer_controls(game, ui, rows) : pages[tab_](game, ui, rows);
    ui.end_list();
    rows_ = ui.controls().size() - before;
    if (frame.closed) game.close();
  }

 private:
  void offer_controls(Game& game, Ui& ui, OptionRows& rows) {
    const Bindings bindings = game.preferences().bindings;
    for (size_t i = 0; i < action_count; ++i)
      binding_row(bindings, ui, rows.next(), static_cast<Action>(i));
    rows.percent("Stick dead zone", "stick-dead-zone", bindings.stick_dead_zone, {0, 0.5f, 0.01f});
    rows.percent("Trigger dead zone", "trigger-dead-zone", bindings.trigger_dead_zone,
                 {0, 0.5f, 0.01f});
    if (button(ui, rows.next(), "Restore the usual buttons", {Icon::Retry})) {
      for (const bool on_pad : {false, true}) choose_buttons(game, Bindings{}, on_pad);
    }
    if (game.abilities().is_native &&
        button(ui, rows.next(), "Set up a racing wheel", {Icon::Target})) {
      game.requests.set_up_wheel = true;
      game.close_all();
    }
  }

  void binding_row(const Bindings& bindings, Ui& ui, const Box& box, Action action) {
    const Handling handling = ui.control(box, info_of(action).label);
    draw_row(ui.canvas, box, handling.lit);
    Box inner = inset(box, {14, 0});
    const std::string_view pad = name_of(bindings.button(action, true));
    draw_label(ui.canvas, cut_right(inner, 62), ui.format("Pad {}", pad), theme::small_text,
               theme::grey, Align::Right);
    const Box key = cut_right(inner, 72);
    draw_key(ui.canvas, {key.low.x, key.centre().y},
             ui.input().label(bindings.button(action, false)));
    draw_label(ui.canvas, inner, info_of(action).label, theme::body_text, theme::paper);
    if (handling.pressed) awaited_ = action;
  }

  // Every one is saved, since binding one may have moved another.
  static void choose_buttons(Game& game, const Bindings& bindings, bool on_pad) {
    for (size_t i = 0; i < action_count; ++i) {
      const auto action = static_cast<Action>(i);
      game.choose(Bindings::setting_name(action, on_pad), name_of(bindings.button(action, on_pad)));
    }
  }

  void await_button(Game& game, Ui& ui) {
    const Action action = awaited_.value_or(Action::Go);
    const Input& input = ui.input();
    const Box card = around(ui.area.centre(), {280, 150});
    draw_row(ui.canvas, card, true);
    Box inner = inset(card, Vec2{16});
    draw_label(ui.canvas, cut_top(inner, 40), info_of(action).label, theme::large_text,
               theme::amber, Align::Centre);
    draw_label(ui.canvas, cut_top(inner, 34), "Press a key, or a button on the pad",
               theme::body_text, theme::paper, Align::Centre);
    draw_label(ui.canvas, inner, "Esc, Start or a tap leaves it as it is", theme::small_text,
               theme::grey, Align::Centre);
    if (!input.taps.empty() || input.was_pressed(Button::Escape) ||
        input.was_pressed(Button::PadStart)) {
      awaited_.reset();
    }
    for (size_t i = 0; i < button_count && awaited_; ++i) {
      const auto button = static_cast<Button>(i);
      const bool on_pad = i >= key_count;
      if (!input.was_pressed(button) || !Bindings::can_bind(button, on_pad)) continue;
      Bindings bindings = game.preferences().bindings;
      bindings.bind(action, button);
      choose_buttons(game, bindings, on_pad);
      awaited_.reset();
    }
  }

  size_t tab_;
  size_t rows_ = 0;  // on this page, as last counted
  std::optional<Action> awaited_;
};

}  // namespace

std::unique_ptr<Screen> settings_screen(size_t tab) {
  return std::make_unique<SettingsScreen>(tab);
}

}  // namespace lowbeam
