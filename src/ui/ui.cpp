#include "ui/ui.hpp"

#include <iterator>
#include <utility>

namespace lowbeam {
namespace {

// A point is the platform's own where it can be. It grows with a large screen, and shrinks with a
// small one unless fingers need the room. Every layout fits in `fewest_points`.
float pixels_per_point(const Display& display, bool by_touch, float text_scale) {
  constexpr float fewest_points = 300;
  const auto shorter_px = static_cast<float>(std::min(display.size_px.x, display.size_px.y));
  const float usual = std::clamp(display.pixel_ratio, shorter_px / 640,
                                 shorter_px / (by_touch ? fewest_points : 540));
  return std::min(usual * text_scale, shorter_px / fewest_points);
}

void record(std::vector<Ui::Control>& list, size_t& count, const Box& box, std::string_view label) {
  if (count == list.size()) list.emplace_back();
  list[count].box = box;
  list[count++].label = label;
}

}  // namespace

void Ui::begin(const Input& input, const Display& display, float text_scale, float dt_s,
               Focus& focus) {
  input_ = &input;
  // A thumb that is still on a pedal when a menu opens does not press what appears under it.
  if (std::exchange(focus_, &focus) != &focus) stale_touches_ = input.touches;
  in_list_ = false;
  dt_s_ = dt_s;
  const float scale = pixels_per_point(display, by_touch(), text_scale);
  canvas.begin(Vec2{display.size_px}, scale);
  const Vec4 insets = display.insets * (display.pixel_ratio / scale);
  area = {{insets.x, insets.y}, canvas.size() - Vec2{insets.z, insets.w}};
  offered_ = target_count_ = 0;
  taps_.clear();
  for (const Vec2 tap : input.taps) {
    const auto is_lifted = [&](Vec2 touch) { return distance(touch, tap) < 0.06f; };
    if (std::erase_if(stale_touches_, is_lifted) == 0) taps_.push_back(point(tap));
  }
  if (input.touches.empty()) stale_touches_.clear();
  if (input.touches.empty() && !input.held[static_cast<size_t>(Button::MouseLeft)]) {
    grip_start_.reset();
  } else if (!grip_start_) {
    grip_start_ = point(input.pointer - input.drag);
  }
  read_arrows();
}

void Ui::read_arrows() {
  constexpr float first_repeat_s = 0.4f;
  constexpr float repeat_s = 0.11f;
  constexpr std::array<std::array<Button, 4>, 4> buttons{
      {{Button::Up, Button::W, Button::PadUp, Button::StickUp},
       {Button::Down, Button::S, Button::PadDown, Button::StickDown},
       {Button::Left, Button::A, Button::PadLeft, Button::StickLeft},
       {Button::Right, Button::D, Button::PadRight, Button::StickRight}}};
  constexpr std::array ways{Int2{0, -1}, Int2{0, 1}, Int2{-1, 0}, Int2{1, 0}};
  arrow_ = Int2{0};
  Int2 held{0};
  for (size_t way = 0; way < ways.size(); ++way) {
    for (const Button button : buttons[way]) {
      if (input_->was_pressed(button)) arrow_ = ways[way];
      if (input_->is_held(button)) held = ways[way];
    }
  }
  // A pedal that was already down when a menu opened must not run away with it.
  until_repeat_s_ -= std::min(dt_s_, 0.05f);
  if (offered_before_ == 0 || held == Int2{0}) until_repeat_s_ = INFINITY;
  if (arrow_ != Int2{0}) {
    until_repeat_s_ = first_repeat_s;
  } else if (until_repeat_s_ <= 0) {
    until_repeat_s_ = repeat_s;
    arrow_ = held;
  }
}

std::string_view Ui::label(Button key, Button pad) const {
  return input_->label(input_->hands == Hands::Gamepad ? pad : key);
}

bool Ui::confirms() const {
  return input_->was_pressed(Button::Enter) || input_->was_pressed(Button::Space) ||
         input_->was_pressed(Button::PadSouth);
}

bool Ui::goes_back() const {
  return input_->was_pressed(Button::Escape) || input_->was_pressed(Button::Backspace) ||
         input_->was_pressed(Button::PadEast);
}

int Ui::page_step() const {
  const auto either = [this](Button key, Button pad) {
    return input_->was_pressed(key) || input_->was_pressed(pad) ? 1 : 0;
  };
  return either(Button::E, Button::PadRightShoulder) - either(Button::Q, Button::PadLeftShoulder);
}

std::optional<Vec2> Ui::take_tap(const Box& box, std::string_view label) {
  if (!label.empty() && (!in_list_ || list_view_.contains(box.centre()))) {
    record(targets_, target_count_, box, label);
  }
  for (Vec2& tap : taps_) {
    if (box.contains(tap) && (!in_list_ || list_view_.contains(tap))) {
      return std::exchange(tap, Vec2{-INFINITY});
    }
  }
  return std::nullopt;
}

std::optional<Vec2> Ui::grip(const Box& box) const {
  if (!grip_start_ || !box.contains(*grip_start_)) return std::nullopt;
  if (in_list_ && !list_view_.contains(*grip_start_)) return std::nullopt;
  return point(input_->pointer);
}

Handling Ui::control(const Box& box, std::string_view label, bool takes_steps) {
  const size_t index = offered_;
  record(controls_, offered_, box, label);
  controls_[index].in_list = in_list_;
  controls_[index].takes_steps = takes_steps;
  Handling handling{.tap = take_tap(box, label)};
  const Vec2 pointer = point(input_->pointer);
  const bool hovered =
      input_->pointer_moved && box.contains(pointer) && (!in_list_ || list_view_.contains(pointer));
  if (handling.tap || hovered) {
    focus_->control = index;
    focus_->seeking = false;
  }
  handling.focused = focus_->control == index;
  handling.lit = handling.focused && !by_touch();
  handling.pressed = handling.tap || (handling.focused && confirms());
  if (handling.focused && takes_steps) handling.step = arrow_.x;
  return handling;
}

Box Ui::begin_list(const Box& view, float content_height) {
  constexpr float notch = 70;
  list_view_ = view;
  list_slack_ = std::max(0.0f, content_height - view.size().y);
  if (by_touch() && grip(view)) {
    const float moved = -point(input_->drag).y;
    focus_->scroll += moved;
    if (dt_s_ > 0) focus_->glide = mix(focus_->glide, moved / dt_s_, lag_share(dt_s_, 0.04f));
  } else {
    focus_->scroll += focus_->glide * dt_s_ - input_->scroll * notch;
    focus_->glide -= focus_->glide * lag_share(dt_s_, 0.25f);
  }
  if (input_->scroll != 0 || input_->drag.y != 0) focus_->seeking = false;
  focus_->scroll = std::clamp(focus_->scroll, 0.0f, list_slack_);
  in_list_ = true;
  canvas.clip(inset(view, {-4, 0}));
  const Vec2 low = view.low - Vec2{0, focus_->scroll};
  return {low, low + Vec2{view.size().x, content_height}};
}

void Ui::end_list() {
  in_list_ = false;
  canvas.unclip();
  if (list_slack_ == 0) return;
  const float height = list_view_.size().y;
  const float share = height / (height + list_slack_);
  const Vec2 top{list_view_.high.x + 8, list_view_.low.y};
  const Vec2 thumb = top + Vec2{0, focus_->scroll * share};
  canvas.line(top, top + Vec2{0, height}, 2, {1, 1, 1, 0.1f});
  canvas.line(thumb, thumb + Vec2{0, height * share}, 3, {1, 1, 1, 0.55f});
}

// The nearest that lies that way, with distance to the side counting for more. Wrapping takes the
// furthest the other way instead.
std::optional<size_t> Ui::neighbour(Vec2 way, bool in_list, bool wraps) const {
  const Control& from = controls_[focus_->control];
  const Vec2 across = glm::abs(Vec2{way.y, way.x});
  std::optional<size_t> best;
  float least = INFINITY;
  for (size_t i = 0; i < offered_; ++i) {
    const Box& box = controls_[i].box;
    if (i == focus_->control || (!wraps && controls_[i].in_list != in_list)) continue;
    if (!wraps && in_list && !from.in_list && !list_view_.contains(box.centre())) continue;
    const Vec2 apart = box.centre() - from.box.centre();
    const Vec2 reach = (box.size() + from.box.size()) / 2.0f;
    const float ahead = dot(apart, way);
    const float aside = std::abs(dot(apart, across));
    const float clear = std::max(0.0f, aside - dot(reach, across) + 1);
    if ((wraps ? -ahead : ahead) < dot(reach, glm::abs(way)) / 2) continue;
    if (way.x != 0 && clear > 0 && (wraps || in_list == from.in_list)) continue;
    const float cost = ahead + clear / 4 + 0.01f * std::abs(dot(box.low - from.box.low, across));
    if (cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

void Ui::show_focus() {
  const Control& focused = controls_[focus_->control];
  if (!focused.in_list || !focus_->seeking) return;
  const float margin = std::min(36.0f, (list_view_.size().y - focused.box.size().y) / 2);
  const float hidden = std::max(0.0f, focused.box.high.y + margin - list_view_.high.y) -
                       std::max(0.0f, list_view_.low.y + margin - focused.box.low.y);
  focus_->scroll += hidden * (dt_s_ > 0 ? lag_share(dt_s_, 0.05f) : 1);
}

void Ui::end() {
  offered_before_ = offered_;
  if (offered_ == 0) return;
  focus_->control = std::min(focus_->control, offered_ - 1);
  const Control& from = controls_[focus_->control];
  if (arrow_.y != 0 || (arrow_.x != 0 && !from.takes_steps)) {
    const Vec2 way{arrow_};
    std::optional<size_t> next = neighbour(way, from.in_list, false);
    if (!next) next = neighbour(way, !from.in_list, false);
    if (!next) next = neighbour(way, false, true);
    focus_->control = next.value_or(focus_->control);
    focus_->seeking = true;
  }
  show_focus();
}

std::string_view Ui::vformat(std::string_view form, std::format_args args) {
  std::string& text = texts_[texts_made_++ % texts_.size()];
  text.clear();
  std::vformat_to(std::back_inserter(text), form, args);
  return text;
}

Box cut_top(Box& box, float height, float gap) {
  const Box strip{box.low, {box.high.x, box.low.y + height}};
  box.low.y += height + gap;
  return strip;
}

Box cut_bottom(Box& box, float height, float gap) {
  const Box strip{{box.low.x, box.high.y - height}, box.high};
  box.high.y -= height + gap;
  return strip;
}

Box cut_left(Box& box, float width, float gap) {
  const Box strip{box.low, {box.low.x + width, box.high.y}};
  box.low.x += width + gap;
  return strip;
}

Box cut_right(Box& box, float width, float gap) {
  const Box strip{{box.high.x - width, box.low.y}, box.high};
  box.high.x -= width + gap;
  return strip;
}

Box cell(const Box& box, size_t index, size_t columns, size_t rows, float gap) {
  const Vec2 stride = (box.size() + gap) / Vec2{columns, rows};
  const Vec2 low = box.low + stride * Vec2{index % columns, index / columns};
  return {low, low + stride - gap};
}

Box filled_cell(const Box& box, size_t index, size_t columns, size_t count, float gap) {
  const size_t row = index / columns;
  const Box strip = cell(box, row, 1, (count + columns - 1) / columns, gap);
  return cell(strip, index % columns, std::min(columns, count - row * columns), 1, gap);
}

}  // namespace lowbeam
