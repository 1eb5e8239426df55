#include "app/screens/hud.hpp"

namespace lowbeam {
namespace {

bool is_wrecked(const CarSnapshot& car) {
  return car.health < 0.9f || car.panel(Panel::LeftHeadlamp).condition == Condition::Gone ||
         car.panel(Panel::RightHeadlamp).condition == Condition::Gone;
}

class DrivingScreen final : public Screen {
 public:
  explicit DrivingScreen(const Game& game) : hud_(!game.drive().on_autopilot) {}

  std::string_view name() const override { return "driving"; }
  bool stops_time() const override { return false; }

  void update(Game& game, Ui& ui) override {
    Drive& drive = game.drive();
    read_controls(game, ui);
    if (asks_anything(drive.controls)) drive.on_autopilot = false;
    if (was_given(game, ui, Action::Autopilot)) drive.on_autopilot = !drive.on_autopilot;
    if (was_given(game, ui, Action::Camera)) {
      CameraChoice camera = drive.camera;
      camera.step_view(1);
      game.choose("camera", view_names[static_cast<size_t>(camera.view)]);
    }
    if (!game.abilities().shows_interface) return;
    if (!drive.on_autopilot) game.career().mark_starts();
    watch_car(game);
    if (std::unique_ptr<Screen> next = next_screen(game, ui)) {
      drive.rewinding = false;
      game.open(std::move(next));
    }
  }

  void draw(Game& game, Ui& ui, const Snapshot& /*moment*/) override {
    const MissionStatus status = status_of(game.drive().simulation());
    if (game.navigator().follow(status, ui.dt_s())) game.notify("You have arrived");
    hud_.draw(game, ui, status);
  }

 private:
  static bool was_given(const Game& game, const Ui& ui, Action action) {
    return game.preferences().bindings.was_given(ui.input(), action);
  }

  void read_controls(Game& game, Ui& ui) {
    Drive& drive = game.drive();
    const Input& input = ui.input();
    const Bindings& bindings = game.preferences().bindings;
    const TouchControls touch = touch_controls(drive, ui);
    fingers_.clear();
    for (const Vec2 finger : input.touches) fingers_.push_back(ui.point(finger));
    const Controls before = drive.controls;
    Controls controls = fingers_.empty() ? bindings.controls(input) : touch.read(fingers_);
    const bool beam_tapped = ui.by_touch() && ui.take_tap(touch.beam_button(), "Beam");
    controls.high_beam = before.high_beam != (beam_tapped || was_given(game, ui, Action::Beams));
    controls.reset = before.reset || was_given(game, ui, Action::Reset);
    controls.assists = before.assists;
    controls.manual_gears = before.manual_gears || controls.shift != 0;
    if (controls.shift == 0) controls.shift = before.shift;  // a short frame may have had no step
    for (const Vec2 tap : input.taps) {
      if (ui.by_touch()) controls.shift += touch.shift_at(ui.point(tap));
    }
    if (controls.manual_gears && !before.manual_gears) {
      game.notify("Manual gears. The settings change them back");
    }
    drive.controls = controls;
    drive.rewinding = bindings.amount(input, Action::Rewind) > 0.5f || touch.asks_rewind(fingers_);
  }

  void watch_car(Game& game) {
    const Snapshot& moment = game.drive().snapshot();
    const bool wrecked = is_wrecked(moment.car) && !game.career().is_in_mission();
    if (std::ranges::count(moment.events, EventKind::Repair, &Event::kind) > 0)
      game.notify("Repaired");
    if (wrecked && !was_wrecked_ && std::ranges::any_of(game.world().sites, [](const Site& site) {
          return site.service_bay.has_value();
        })) {
      game.notify("Stop at a filling station for repairs");
    }
    was_wrecked_ = wrecked;
  }

  std::unique_ptr<Screen> next_screen(Game& game, Ui& ui) const {
    const Drive& drive = game.drive();
    const Input& input = ui.input();
    if (drive.simulation().state().mission.is_over()) return results_screen(game);
    if (ui.take_tap(touch_controls(drive, ui).menu_button(), "Menu") ||
        input.was_pressed(Button::Escape) || input.was_pressed(Button::PadStart)) {
      return pause_screen();
    }
    if (ui.take_tap(Hud::map_box(ui), "Minimap") || was_given(game, ui, Action::Map))
      return map_screen();
    const std::optional<uint32_t> offer = drive.mission_show.offer_under(drive.simulation());
    // A pad's button is the handbrake too, so at speed it means that.
    const bool is_slow = length(drive.snapshot().car.velocity) < 8;
    if (offer && (ui.take_tap(hud_.prompt_box(), "Offer") || input.was_pressed(Button::Enter) ||
                  (is_slow && input.was_pressed(Button::PadSouth)))) {
      return briefing_screen(*offer);
    }
    return nullptr;
  }

  Hud hud_;
  std::vector<Vec2> fingers_;
  bool was_wrecked_ = false;
};

}  // namespace

std::unique_ptr<Screen> driving_screen(const Game& game) {
  return std::make_unique<DrivingScreen>(game);
}

}  // namespace lowbeam
