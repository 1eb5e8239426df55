#include "app/screens/screens.hpp"
#include "ui/hud.hpp"
#include "ui/touch_controls.hpp"

namespace lowbeam {
namespace {

constexpr float hints_s = 10;  // of driving; they wait for as long as the car does

bool is_wrecked(const CarSnapshot& car) {
  return car.health < 0.9f || car.panel(Panel::LeftHeadlamp).condition == Condition::Gone ||
         car.panel(Panel::RightHeadlamp).condition == Condition::Gone;
}

TouchControls touch_controls(const Drive& drive, const Ui& ui) {
  return {ui.area, drive.snapshot().car.boost_left >= 0, drive.controls.manual_gears};
}

// Reads the controls, and draws the HUD.
class DrivingScreen final : public Screen {
 public:
  explicit DrivingScreen(const Game& game)
      : hints_left_s_(game.drive().on_autopilot ? 0 : hints_s) {}

  std::string_view name() const override { return "driving"; }
  bool stops_time() const override { return false; }

  void update(Game& game, Ui& ui) override {
    Drive& drive = game.drive();
    const Input& input = ui.input();
    const auto given = [&](Action action) {
      return game.preferences().bindings.was_given(input, action);
    };
    read_controls(game, ui);
    if (asks_anything(drive.controls)) drive.on_autopilot = false;
    if (given(Action::Autopilot)) drive.on_autopilot = !drive.on_autopilot;
    if (given(Action::Camera)) {
      CameraChoice camera = drive.camera;
      camera.step_view(1);
      game.choose("camera", view_names[static_cast<size_t>(camera.view)]);
    }
    watch_car(game, ui);
    if (!game.abilities().shows_interface) return;
    const bool tapped =
        ui.by_touch() && ui.take_tap(touch_controls(drive, ui).menu_button(), "Menu");
    if (tapped || input.was_pressed(Button::Escape) || input.was_pressed(Button::PadStart)) {
      game.open(pause_screen());
    }
  }

  void draw(Game& game, Ui& ui, const Snapshot& moment) override {
    constexpr float margin = 30;
    const float scale = ui.by_touch() ? 0.62f : 1.0f;
    const float inset = (dial_radius + margin + 12) * scale;
    // Thumbs take the bottom corners.
    draw_dial(
        ui.canvas,
        {ui.area.high.x - inset, ui.by_touch() ? ui.area.low.y + inset : ui.area.high.y - inset},
        scale, moment.car, game.preferences().miles);
    if (ui.by_touch()) {
      touch_controls(game.drive(), ui).draw(ui.canvas, game.drive().controls);
    } else if (hints_left_s_ > 0) {
      draw_keys(game.preferences().bindings, ui);
    }
    draw_advice(game, ui);
  }

 private:
  void read_controls(Game& game, Ui& ui) {
    Drive& drive = game.drive();
    const Input& input = ui.input();
    const Bindings& bindings = game.preferences().bindings;
    const TouchControls touch = touch_controls(drive, ui);
    fingers_.clear();
    for (const Vec2 finger : input.touches) fingers_.push_back(ui.point(finger));
    const Controls before = drive.controls;
    Controls controls = fingers_.empty() ? bindings.controls(input) : touch.read(fingers_);
    controls.high_beam = before.high_beam != bindings.was_given(input, Action::Beams);
    controls.reset = before.reset || bindings.was_given(input, Action::Reset);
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
  }

  void watch_car(Game& game, const Ui& ui) {
    const Snapshot& moment = game.drive().snapshot();
    const bool wrecked = is_wrecked(moment.car);
    if (std::ranges::count(moment.events, EventKind::Repair, &Event::kind) > 0)
      game.notify("Repaired");
    if (wrecked && !was_wrecked_) game.notify("Stop at a filling station for repairs");
    was_wrecked_ = wrecked;

    const bool moving = length(moment.car.velocity) > 1;
    if (moving || hints_left_s_ < 1) hints_left_s_ = std::max(0.0f, hints_left_s_ - ui.dt_s());
    if (ui.input().was_pressed(Button::F1)) hints_left_s_ = hints_left_s_ > 0 ? 0 : hints_s;
    const bool trying = game.drive().controls.throttle > 0 || moment.car.pose.up().y < 0.5f;
    stranded_s_ = !moving && trying ? stranded_s_ + ui.dt_s() : 0;
  }

  void draw_keys(const Bindings& bindings, Ui& ui) const {
    const Input& input = ui.input();
    const auto key = [&](Action action) { return bindings.label(input, action); };
    const bool on_pad = input.hands == Hands::Gamepad;
    const std::array<Hint, 9> hints{
        {{{key(Action::Go), key(Action::Brake)}, "Go, brake and reverse"},
         {{on_pad ? "Stick" : key(Action::Left), on_pad ? "" : key(Action::Right)}, "Steer"},
         {{key(Action::Handbrake)}, "Handbrake"},
         {{key(Action::Boost)}, "Boost"},
         {{key(Action::Rewind)}, "Rewind"},
         {{key(Action::Reset)}, "Back to the road"},
         {{key(Action::Camera)}, "Camera"},
         {{key(Action::Map)}, "Map"},
         {{ui.label(Button::Escape, Button::PadStart)}, "Menu"}}};
    draw_key_list(ui.canvas, ui.area.low + 30.0f, hints, saturate(hints_left_s_));
  }

  void draw_advice(const Game& game, Ui& ui) const {
    const Input& input = ui.input();
    const Vec2 top{ui.area.centre().x, ui.area.low.y + (ui.is_upright() ? 150.0f : 24.0f)};
    if (!input.wheel.prompt.empty()) {
      draw_notice(ui, top, input.wheel.prompt, 1);
    } else if (game.drive().on_autopilot) {
      draw_notice(ui, top, "Autopilot", 0.8f);
    } else if (stranded_s_ > 1.5f) {
      const std::string_view key = game.preferences().bindings.label(input, Action::Reset);
      draw_notice(ui, top,
                  ui.by_touch() ? "Stuck? The menu leads back to the road"
                                : ui.format("Stuck? Press {} for the road", key),
                  ramp(1.5f, 2, stranded_s_));
    }
  }

  std::vector<Vec2> fingers_;
  float hints_left_s_;
  float stranded_s_ = 0;
  bool was_wrecked_ = false;
};

}  // namespace

std::unique_ptr<Screen> driving_screen(const Game& game) {
  return std::make_unique<DrivingScreen>(game);
}

}  // namespace lowbeam
