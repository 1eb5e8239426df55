#include "app/interface.hpp"

#include <format>

#include "app/bindings.hpp"
#include "ui/hud.hpp"

namespace lowbeam {
namespace {

constexpr float hints_s = 10;  // of driving; they wait for as long as the car does
constexpr float menu_easing_s = 0.16f;
constexpr float news_s = 4;

bool is_wrecked(const CarSnapshot& car) {
  return car.health < 0.9f || car.panel(Panel::LeftHeadlamp).condition == Condition::Gone ||
         car.panel(Panel::RightHeadlamp).condition == Condition::Gone;
}

}  // namespace

Interface::Interface(Drive& drive, const Governor& governor, bool can_quit, bool can_fill_screen)
    : drive_(&drive),
      menu_({&drive, &governor, &volumes, &requests_}, can_quit, can_fill_screen),
      hints_left_s_(drive.on_autopilot ? 0 : hints_s) {}

// A point is the platform's own where it can be. It grows with a large screen, and shrinks with a
// small one unless fingers need the room.
void Interface::begin_canvas(const Display& display, bool by_touch) {
  const Vec2 size_px{display.size_px};
  const float shorter_px = std::min(size_px.x, size_px.y);
  const float scale =
      std::clamp(display.pixel_ratio, shorter_px / 800, shorter_px / (by_touch ? 300.0f : 540.0f));
  canvas_.begin(size_px, scale);
  const Vec4 insets = display.insets * (display.pixel_ratio / scale);
  safe_area_ = {{insets.x, insets.y}, canvas_.size() - Vec2{insets.z, insets.w}};
}

TouchControls Interface::touch_controls() const {
  return {safe_area_, drive_->snapshot().car.boost_left >= 0, drive_->controls.manual_gears};
}

void Interface::read_controls(const Input& input) {
  const TouchControls touch = touch_controls();
  fingers_.clear();
  for (const Vec2 finger : input.touches) fingers_.push_back(finger * canvas_.size());
  const Controls& before = drive_->controls;
  Controls controls = fingers_.empty() ? driving_controls(input) : touch.read(fingers_);
  controls.high_beam = before.high_beam != was_given(input, Command::Beams);
  controls.reset = before.reset || was_given(input, Command::Reset);
  controls.assists = before.assists;
  controls.manual_gears = before.manual_gears || controls.shift != 0;
  if (controls.shift == 0) controls.shift = before.shift;  // a short frame may have had no step
  for (const Vec2 tap : input.taps) {
    if (input.hands != Hands::Touch) break;
    controls.shift += touch.shift_at(tap * canvas_.size());
    if (touch.is_on_menu_button(tap * canvas_.size())) menu_.open();
  }
  if (controls.manual_gears && !before.manual_gears) {
    news_ = "Manual gears. The menu changes them back";
    news_left_s_ = news_s;
  }
  drive_->controls = controls;
}

void Interface::read_driving(const Input& input, float dt_s) {
  read_controls(input);
  const Controls& controls = drive_->controls;
  if (asks_anything(controls)) drive_->on_autopilot = false;
  if (was_given(input, Command::Autopilot)) drive_->on_autopilot = !drive_->on_autopilot;
  if (was_given(input, Command::Camera)) drive_->camera.step_view(1);
  if (was_given(input, Command::Menu)) menu_.open();

  const bool wrecked = is_wrecked(drive_->snapshot().car);
  const bool repaired =
      std::ranges::count(drive_->snapshot().events, EventKind::Repair, &Event::kind) > 0;
  news_left_s_ = std::max(0.0f, news_left_s_ - dt_s);
  if (repaired || (wrecked && !was_wrecked_)) {
    news_ = repaired ? "Repaired" : "Stop at a filling station for repairs";
    news_left_s_ = news_s;
  }
  was_wrecked_ = wrecked;

  const CarSnapshot& car = drive_->snapshot().car;
  const bool moving = length(car.velocity) > 1;
  if (moving || hints_left_s_ < 1) hints_left_s_ = std::max(0.0f, hints_left_s_ - dt_s);
  if (was_given(input, Command::Help)) hints_left_s_ = hints_left_s_ > 0 ? 0 : hints_s;
  stranded_s_ =
      !moving && (controls.throttle > 0 || car.pose.up().y < 0.5f) ? stranded_s_ + dt_s : 0;
}

Requests Interface::read(const Input& input, const Display& display, float dt_s) {
  begin_canvas(display, input.hands == Hands::Touch);
  requests_ = {.toggle_fullscreen = was_given(input, Command::Fullscreen)};
  if (is_paused()) {
    menu_.read(input, safe_area_, canvas_.size());
  } else {
    read_driving(input, dt_s);
  }
  menu_openness_ = move_toward(menu_openness_, is_paused() ? 1 : 0, dt_s / menu_easing_s);
  return requests_;
}

void Interface::draw_hud(const Input& input) {
  constexpr float margin = 30;
  const CarSnapshot& car = drive_->snapshot().car;
  const bool by_touch = input.hands == Hands::Touch;
  const float scale = by_touch ? 0.62f : 1.0f;
  const float inset = (dial_radius + margin + 12) * scale;
  // Thumbs take the bottom corners.
  draw_dial(
      canvas_,
      {safe_area_.high.x - inset, by_touch ? safe_area_.low.y + inset : safe_area_.high.y - inset},
      scale, car);
  if (by_touch) {
    touch_controls().draw(canvas_, drive_->controls);
  } else {
    draw_hints(canvas_, {safe_area_.low.x + margin * scale, safe_area_.high.y - margin * scale},
               hints_for(input), saturate(hints_left_s_));
  }
}

void Interface::draw_notices(const Input& input) {
  const bool by_touch = input.hands == Hands::Touch;
  const Vec2 notice{safe_area_.centre().x,
                    safe_area_.low.y + (canvas_.size().x < 500 ? 150.0f : 40.0f)};
  if (!input.wheel.prompt.empty()) {
    draw_notice(canvas_, notice, input.wheel.prompt, 1);
  } else if (drive_->on_autopilot) {
    draw_notice(canvas_, notice, "Autopilot", 0.8f);
  } else if (stranded_s_ > 1.5f) {
    const std::string_view key = hints_for(input)[4].keys[0];
    const std::string help = by_touch ? "Stuck? The menu leads back to the road"
                                      : std::format("Stuck? Press {} for the road", key);
    draw_notice(canvas_, notice, help, ramp(1.5f, 2, stranded_s_));
  } else if (news_left_s_ > 0) {
    draw_notice(canvas_, notice, news_, saturate(news_left_s_));
  }
}

const Canvas& Interface::draw(const Input& input) {
  if (!is_paused()) {
    draw_hud(input);
    draw_notices(input);
  }
  if (menu_openness_ > 0) menu_.draw(canvas_, safe_area_, menu_openness_);
  return canvas_;
}

}  // namespace lowbeam
