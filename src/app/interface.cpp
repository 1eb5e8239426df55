#include "app/interface.hpp"

#include <format>

#include "app/bindings.hpp"
#include "ui/hud.hpp"
#include "ui/touch_controls.hpp"

namespace lowbeam {
namespace {

constexpr float hints_s = 10;  // of driving; they wait for as long as the car does
constexpr float menu_easing_s = 0.16f;

std::string percent(float share) { return std::format("{}%", std::lround(share * 100)); }

// Steps through `count` multiples of `stride`, and round again.
float stepped(float value, float stride, float count, int step) {
  return wrap(std::round(value / stride) + static_cast<float>(step), count) * stride;
}

std::string on_or_off(bool on) { return on ? "on" : "off"; }

}  // namespace

Interface::Interface(Drive& drive, const Governor& governor, bool can_quit, bool can_fill_screen)
    : drive_(&drive),
      governor_(&governor),
      rows_{Row::Resume,  Row::Reset,  Row::Camera,       Row::Beams,         Row::Autopilot,
            Row::Time,    Row::Clock,  Row::Rain,         Row::Weather,       Row::Gloom,
            Row::Flashes, Row::Volume, Row::EngineVolume, Row::EffectsVolume, Row::AmbienceVolume},
      hints_left_s_(drive.on_autopilot ? 0 : hints_s) {
  if (can_quit) rows_.push_back(Row::Wheel);  // only the native program reads wheels
  rows_.push_back(Row::Quality);
  if (can_fill_screen) rows_.push_back(Row::Fullscreen);
  if (can_quit) rows_.push_back(Row::Quit);
}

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

void Interface::change_outlook(Row row, int step) {
  constexpr std::array rates{0.0f, 1.0f, 20.0f, 120.0f, 900.0f};
  Outlook outlook = drive_->outlook();
  const auto next = [step](auto index, size_t count) {
    return (static_cast<size_t>(index) + count + step) % count;
  };
  if (row == Row::Time) outlook.hour = stepped(outlook.hour, 1, 24, step);
  if (row == Row::Clock) {
    outlook.clock_rate = rates[next(
        std::ranges::lower_bound(rates, outlook.clock_rate) - rates.begin(), rates.size())];
  }
  if (row == Row::Rain) outlook.rain = stepped(outlook.rain, 0.25f, 5, step);
  if (row == Row::Weather) {
    outlook.forecast = static_cast<Forecast>(next(outlook.forecast, forecast_names.size()));
  }
  drive_->set_outlook(outlook);
}

void Interface::act(Row row, int step) {
  switch (row) {
    case Row::Reset:
      drive_->controls.reset = true;
      [[fallthrough]];
    case Row::Resume:
      paused_ = false;
      break;
    case Row::Camera:
      drive_->view = static_cast<View>((static_cast<size_t>(drive_->view) + driving_views + step) %
                                       driving_views);
      break;
    case Row::Beams:
      drive_->controls.high_beam = !drive_->controls.high_beam;
      break;
    case Row::Autopilot:
      drive_->on_autopilot = !drive_->on_autopilot;
      break;
    case Row::Gloom:
      drive_->gloom = stepped(drive_->gloom, 0.1f, 11, step);
      break;
    case Row::Flashes:
      drive_->shows_flashes = !drive_->shows_flashes;
      break;
    case Row::Time:
    case Row::Clock:
    case Row::Rain:
    case Row::Weather:
      change_outlook(row, step);
      break;
    case Row::Volume:
    case Row::EngineVolume:
    case Row::EffectsVolume:
    case Row::AmbienceVolume: {
      float& share = volumes.shares[static_cast<size_t>(row) - static_cast<size_t>(Row::Volume)];
      share = stepped(share, 0.1f, 11, step);
      break;
    }
    case Row::Wheel:
      requests_.set_up_wheel = true;
      paused_ = false;
      break;
    case Row::Quality:
      requests_.quality_step = step;
      break;
    case Row::Fullscreen:
      requests_.toggle_fullscreen = true;
      break;
    case Row::Quit:
      requests_.quit = true;
      break;
  }
}

MenuRow Interface::describe(Row row) const {
  const Outlook outlook = drive_->outlook();
  const int minutes = static_cast<int>(outlook.hour * 60 + 0.01f);
  const std::string tier(tiers[governor_->tier()].name);
  switch (row) {
    case Row::Resume:
      return {"Drive on"};
    case Row::Reset:
      return {"Back to the road"};
    case Row::Camera:
      return {"Camera", std::string(view_names[static_cast<size_t>(drive_->view)])};
    case Row::Beams:
      return {"High beam", on_or_off(drive_->controls.high_beam)};
    case Row::Autopilot:
      return {"Autopilot", on_or_off(drive_->on_autopilot)};
    case Row::Gloom:
      return {"Gloom", percent(drive_->gloom)};
    case Row::Time:
      return {"Time", std::format("{:02}:{:02}", minutes / 60, minutes % 60)};
    case Row::Clock:
      return {"Clock",
              outlook.clock_rate == 0 ? "stopped" : std::format("× {}", outlook.clock_rate)};
    case Row::Rain:
      return {"Rain", percent(outlook.rain)};
    case Row::Weather:
      return {"Weather", std::string(forecast_names[static_cast<size_t>(outlook.forecast)])};
    case Row::Flashes:
      return {"Lightning flashes", on_or_off(drive_->shows_flashes)};
    case Row::Volume:
    case Row::EngineVolume:
    case Row::EffectsVolume:
    case Row::AmbienceVolume: {
      constexpr std::array labels{"Volume", "Engine volume", "Effects volume", "Ambience volume"};
      const size_t which = static_cast<size_t>(row) - static_cast<size_t>(Row::Volume);
      return {labels[which], percent(volumes.shares[which])};
    }
    case Row::Wheel:
      return {"Set up a wheel"};
    case Row::Quality:
      return {"Quality", governor_->is_players_choice() ? tier : "auto: " + tier};
    case Row::Fullscreen:
      return {"Full screen"};
    case Row::Quit:
      break;
  }
  return {"Quit"};
}

std::span<const MenuRow> Interface::described_rows() {
  described_rows_.clear();
  for (const Row row : rows_) described_rows_.push_back(describe(row));
  return described_rows_;
}

void Interface::read_menu(const Input& input) {
  const auto given = [&](Command command) { return was_given(input, command) ? 1 : 0; };
  if (given(Command::Menu) + given(Command::Back) > 0) paused_ = false;
  menu_.move(given(Command::Down) - given(Command::Up), rows_.size());
  const Row row = rows_[menu_.selected()];
  const int step = given(Command::Right) - given(Command::Left);
  if (step != 0 && !describe(row).value.empty()) act(row, step);
  if (was_given(input, Command::Confirm)) act(row, 1);
  for (const Vec2 tap : input.taps) {
    if (const auto choice = menu_.tap(safe_area_, described_rows(), tap * canvas_.size())) {
      act(rows_[choice->row], choice->step);
    }
  }
}

void Interface::read_driving(const Input& input, float dt_s) {
  const TouchControls touch(safe_area_);
  fingers_.clear();
  for (const Vec2 finger : input.touches) fingers_.push_back(finger * canvas_.size());
  Controls controls = fingers_.empty() ? driving_controls(input) : touch.read(fingers_);
  controls.high_beam = drive_->controls.high_beam;
  controls.reset = drive_->controls.reset;
  drive_->controls = controls;
  if (asks_anything(controls)) drive_->on_autopilot = false;

  for (const auto& [command, row] : {std::pair{Command::Reset, Row::Reset},
                                     {Command::Camera, Row::Camera},
                                     {Command::Beams, Row::Beams},
                                     {Command::Autopilot, Row::Autopilot}}) {
    if (was_given(input, command)) act(row, 1);
  }
  const auto opens_menu = [&](Vec2 tap) {
    return input.hands == Hands::Touch && touch.is_on_menu_button(tap * canvas_.size());
  };
  paused_ = was_given(input, Command::Menu) || std::ranges::any_of(input.taps, opens_menu);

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
  if (paused_) {
    read_menu(input);
  } else {
    read_driving(input, dt_s);
  }
  menu_openness_ = move_toward(menu_openness_, paused_ ? 1 : 0, dt_s / menu_easing_s);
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
    TouchControls(safe_area_).draw(canvas_, drive_->controls);
  } else {
    draw_hints(canvas_, {safe_area_.low.x + margin * scale, safe_area_.high.y - margin * scale},
               hints_for(input), saturate(hints_left_s_));
  }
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
  }
}

const Canvas& Interface::draw(const Input& input) {
  if (!paused_) draw_hud(input);
  if (menu_openness_ > 0) {
    menu_.draw(canvas_, safe_area_, drive_->simulation().world().file.name, described_rows(),
               menu_openness_);
  }
  return canvas_;
}

}  // namespace lowbeam
