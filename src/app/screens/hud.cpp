#include "app/screens/hud.hpp"

#include "ui/hud.hpp"
#include "ui/mission_hud.hpp"

namespace lowbeam {
namespace {

constexpr float keys_s = 10;  // of driving; they wait for as long as the car does
constexpr float margin = 30;

// The keys, buttons or pads that a lesson's prompt is about.
std::array<std::string_view, 2> keys_for(Prompt prompt, const Bindings& bindings,
                                         const Input& input) {
  const auto pick = [&](Action action, std::string_view by_touch) {
    return input.hands == Hands::Touch ? by_touch : bindings.label(input, action);
  };
  switch (prompt) {
    case Prompt::None:
      break;
    case Prompt::Accelerate:
      return {pick(Action::Go, "GO")};
    case Prompt::Steer:
      if (input.hands == Hands::Gamepad) return {"Stick"};
      return {pick(Action::Left, "STEER"), pick(Action::Right, "")};
    case Prompt::Brake:
    case Prompt::Stop:
      return {pick(Action::Brake, "BRAKE")};
    case Prompt::HighBeam:
      return {pick(Action::Beams, "BEAM")};
    case Prompt::Handbrake:
      return {pick(Action::Handbrake, "SLIDE")};
    case Prompt::Reset:
      return {pick(Action::Reset, "Menu")};
  }
  return {};
}

}  // namespace

TouchControls touch_controls(const Drive& drive, const Ui& ui) {
  return {ui.area, drive.snapshot().car.boost_left >= 0, drive.controls.manual_gears};
}

Hud::Hud(bool shows_keys) : keys_left_s_(shows_keys ? keys_s : 0) {}

// Thumbs take the bottom corners.
Box Hud::map_box(const Ui& ui) {
  if (ui.by_touch()) return {ui.area.low + Vec2{74, 18}, ui.area.low + Vec2{174, 118}};
  const Vec2 corner{ui.area.low.x + margin, ui.area.high.y - margin};
  return {corner - Vec2{0, 160}, corner + Vec2{160, 0}};
}

void Hud::watch(const Game& game, const Ui& ui, const MissionStatus& status) {
  const Drive& drive = game.drive();
  const CarSnapshot& car = drive.snapshot().car;
  const bool moving = length(car.velocity) > 1;
  if (status.mission != nullptr && status.elapsed_s < 1) keys_left_s_ = 0;
  if (moving || keys_left_s_ < 1) keys_left_s_ = std::max(0.0f, keys_left_s_ - ui.dt_s());
  if (ui.input().was_pressed(Button::F1)) keys_left_s_ = keys_left_s_ > 0 ? 0 : keys_s;
  const bool trying = drive.controls.throttle > 0 || car.pose.up().y < 0.5f;
  stranded_s_ = !moving && trying && status.phase != Phase::Countdown ? stranded_s_ + ui.dt_s() : 0;
  rewind_strength_ = move_toward(rewind_strength_, drive.rewinding ? 1 : 0, ui.dt_s() / 0.15f);
  const bool is_new = status.objective != objective_ || status.phase == Phase::Countdown;
  objective_age_s_ = is_new ? 0 : objective_age_s_ + ui.dt_s();
  objective_ = status.objective;
}

void Hud::draw(Game& game, Ui& ui, const MissionStatus& status) {
  watch(game, ui, status);
  if (rewind_strength_ > 0) {
    draw_rewinding(ui, rewind_strength_, static_cast<float>(game.drive().rewind_left_s()),
                   ratio(max_rewind_steps, steps_per_second));
  }
  draw_instruments(game, ui, status);
  if (ui.by_touch()) {
    touch_controls(game.drive(), ui).draw(ui.canvas, game.drive().controls, game.drive().rewinding);
  } else if (keys_left_s_ > 0) {
    draw_keys(game.preferences().bindings, ui);
  }
  const bool is_narrow = ui.by_touch() && ui.area.size().x < 620;
  prompt_top_ = {ui.area.centre().x,
                 ui.area.low.y + (is_narrow && ui.is_upright() ? 132.0f : 18.0f)};
  if (is_narrow && !ui.is_upright()) prompt_top_.x += 28;
  if (status.mission != nullptr) {
    prompt_top_ = draw_mission_strip(ui, prompt_top_, status, game.preferences().miles);
    draw_countdown(ui, status);
  }
  draw_advice(game, ui, status);
}

void Hud::draw_instruments(Game& game, Ui& ui, const MissionStatus& status) {
  const float scale = ui.by_touch() ? 0.62f : 1.0f;
  const float inset = (dial_radius + margin + 12) * scale;
  const bool miles = game.preferences().miles;
  draw_dial(
      ui.canvas,
      {ui.area.high.x - inset, ui.by_touch() ? ui.area.low.y + inset : ui.area.high.y - inset},
      scale, game.drive().snapshot().car, miles);
  Navigator& navigator = game.navigator();
  const Box map = map_box(ui);
  navigator.draw_minimap(ui, map.centre(), map.size().x / 2, status, game.career());
  if (navigator.left_m() > 0) {
    const Box plate = around({map.centre().x, map.high.y}, {58, 19});
    ui.canvas.panel(plate, 9, {theme::ink, 0.85f});
    draw_label(ui.canvas, plate, length_text(ui, navigator.left_m(), miles), theme::small_text,
               theme::amber, Align::Centre);
  }
  const std::string& credit = game.world().file.credit;
  if (!credit.empty()) {
    const Vec2 size{std::min(ui.canvas.text_width(credit, 7), ui.area.size().x - 2 * margin), 14};
    const Box line = around({ui.area.centre().x, ui.area.high.y - 9}, size);
    ui.canvas.panel(around(line.centre(), size + Vec2{14, 0}), 7, {theme::ink, 0.6f});
    draw_label(ui.canvas, line, credit, 7, theme::paper);
  }
}

void Hud::draw_keys(const Bindings& bindings, Ui& ui) const {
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
  draw_key_list(ui.canvas, ui.area.low + margin, hints, saturate(keys_left_s_));
}

// One thing at a time, the most pressing first.
void Hud::draw_advice(const Game& game, Ui& ui, const MissionStatus& status) const {
  constexpr float objective_s = 4;
  const Input& input = ui.input();
  const Bindings& bindings = game.preferences().bindings;
  const Drive& drive = game.drive();
  if (!input.wheel.prompt.empty()) {
    draw_notice(ui, prompt_top_, input.wheel.prompt, 1);
  } else if (drive.on_autopilot) {
    draw_prompt(ui, prompt_top_, {{}, "Autopilot"}, 0.8f);
  } else if (stranded_s_ > 1.5f) {
    draw_prompt(ui, prompt_top_,
                {keys_for(Prompt::Reset, bindings, input), "Stuck? Go back to the road"},
                ramp(1.5f, 2, stranded_s_));
  } else if (status.prompt != Prompt::None) {
    draw_prompt(ui, prompt_top_, {keys_for(status.prompt, bindings, input), status.objective}, 1);
  } else if (status.mission != nullptr) {
    if (objective_age_s_ < objective_s) {
      draw_prompt(ui, prompt_top_, {{}, status.objective},
                  saturate(2 * (objective_s - objective_age_s_)));
    } else {
      draw_split(ui, prompt_top_, status);
    }
  } else if (const std::optional<uint32_t> offer =
                 drive.mission_show.offer_under(drive.simulation())) {
    const MissionSpec& mission = game.career().missions()[*offer];
    draw_prompt(ui, prompt_top_,
                {{ui.by_touch() ? "Tap" : ui.label(Button::Enter, Button::PadSouth)},
                 ui.format("{}  ·  {}", mission.title, name_of(mission.kind))},
                1);
  }
}

}  // namespace lowbeam
