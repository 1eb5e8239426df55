#include "ui/touch_controls.hpp"

#include "ui/icons.hpp"
#include "ui/theme.hpp"

namespace lowbeam {
namespace {

// A thumb wanders while its owner watches the road.
constexpr float slack = 56;

float distance_to(const Box& box, Vec2 point) {
  return distance(point, glm::clamp(point, box.low, box.high));
}

float steering_travel(const Box& strip) { return (strip.size().x - strip.size().y) / 2; }

void draw_pad(Canvas& canvas, const Box& box, float radius, std::string_view label, bool down) {
  canvas.panel(box, radius, down ? Vec4{theme::amber, 0.4f} : Vec4{theme::ink, 0.45f});
  canvas.panel(box, radius, {theme::paper, 0.35f}, 1.25f);
  canvas.text(label, box.centre(), 9.5f, {theme::paper, 0.85f}, Align::Centre);
}

}  // namespace

TouchControls::TouchControls(const Box& area, bool has_boost, bool manual_gears) {
  constexpr float margin = 18;
  constexpr float gap = 10;
  const float pedal = std::clamp(area.size().x * 0.17f, 56.0f, 80.0f);
  const float strip = std::min(230.0f, area.size().x - 2 * pedal - 2 * margin - 3 * gap);
  const Vec2 corner = area.high - margin;
  steering_ = {{area.low.x + margin, corner.y - 72}, {area.low.x + margin + strip, corner.y}};
  throttle_ = {corner - Vec2{pedal, 138}, corner};
  brake_ = {corner - Vec2{2 * pedal + gap, 80}, corner - Vec2{pedal + gap, 0}};
  handbrake_ = {{brake_.low.x, throttle_.low.y}, {brake_.high.x, brake_.low.y - gap}};
  const auto above = [](const Box& box) {
    return Box{box.low - Vec2{0, 44 + gap}, {box.high.x, box.low.y - gap}};
  };
  const Box row = above(steering_);
  horn_ = {row.low, row.low + Vec2{52, 44}};
  if (manual_gears) gears_ = {{horn_.high.x + gap, row.low.y}, row.high};
  if (!manual_gears) beam_ = {horn_.low + Vec2{52 + gap, 0}, horn_.high + Vec2{52 + gap, 0}};
  if (has_boost) boost_ = above(handbrake_);
  menu_ = {area.low + margin, area.low + margin + 44.0f};
  rewind_ = {menu_.low + Vec2{0, 56}, menu_.high + Vec2{0, 56}};
}

Controls TouchControls::read(std::span<const Vec2> fingers) const {
  Controls controls;
  for (const Vec2 finger : fingers) {
    // These must be hit squarely. The boost works the throttle too, since it takes that thumb.
    if (horn_.contains(finger) || beam_.contains(finger) || rewind_.contains(finger) ||
        menu_.contains(finger) || (gears_ && gears_->contains(finger))) {
      controls.horn = controls.horn || horn_.contains(finger);
      continue;
    }
    if (boost_ && boost_->contains(finger)) {
      controls.boost = true;
      controls.throttle = 1;
      continue;
    }
    const Box* nearest =
        std::min({&steering_, &throttle_, &brake_, &handbrake_}, [&](const Box* a, const Box* b) {
          return distance_to(*a, finger) < distance_to(*b, finger);
        });
    if (distance_to(*nearest, finger) > slack * (nearest == &steering_ ? 2.0f : 1.0f)) continue;
    if (nearest == &steering_) {
      controls.steer =
          std::clamp((steering_.centre().x - finger.x) / steering_travel(steering_), -1.0f, 1.0f);
    }
    if (nearest == &throttle_) controls.throttle = 1;
    if (nearest == &brake_) controls.brake = 1;
    if (nearest == &handbrake_) controls.handbrake = true;
  }
  return controls;
}

int TouchControls::shift_at(Vec2 point) const {
  if (!gears_ || !gears_->contains(point)) return 0;
  return point.x < gears_->centre().x ? -1 : 1;
}

bool TouchControls::asks_rewind(std::span<const Vec2> fingers) const {
  return std::ranges::any_of(fingers,
                             [this](Vec2 finger) { return distance_to(rewind_, finger) < 6; });
}

void TouchControls::draw(Canvas& canvas, const Controls& controls, bool rewinding) const {
  const float radius = steering_.size().y / 2;
  draw_pad(canvas, steering_, radius, "", false);
  canvas.text("‹", steering_.low + Vec2{22, radius - 3}, 24, {theme::paper, 0.7f}, Align::Centre);
  canvas.text("›", steering_.high - Vec2{22, radius + 3}, 24, {theme::paper, 0.7f}, Align::Centre);
  const Vec2 knob = steering_.centre() - Vec2{controls.steer * steering_travel(steering_), 0};
  draw_pad(canvas, {knob - (radius - 6), knob + (radius - 6)}, radius - 6, "STEER",
           controls.steer != 0);
  draw_pad(canvas, throttle_, 16, "GO", controls.throttle > 0);
  draw_pad(canvas, brake_, 16, "BRAKE", controls.brake > 0);
  draw_pad(canvas, handbrake_, 16, "SLIDE", controls.handbrake);
  draw_pad(canvas, horn_, 16, "HORN", controls.horn);
  if (!gears_) draw_pad(canvas, beam_, 16, "BEAM", controls.high_beam);
  if (boost_) draw_pad(canvas, *boost_, 16, "BOOST", controls.boost);
  if (gears_) {
    draw_pad(canvas, {gears_->low, {gears_->centre().x - 3, gears_->high.y}}, 16, "DOWN", false);
    draw_pad(canvas, {{gears_->centre().x + 3, gears_->low.y}, gears_->high}, 16, "UP", false);
  }
  draw_pad(canvas, menu_, 22, "", false);
  draw_icon(canvas, Icon::Pause, menu_.centre(), 20, theme::paper);
  draw_pad(canvas, rewind_, 22, "", rewinding);
  draw_icon(canvas, Icon::Rewind, rewind_.centre(), 20, theme::paper);
}

}  // namespace lowbeam
