#pragma once

#include <format>
#include <optional>
#include <string>

#include "canvas/canvas.hpp"
#include "platform/input.hpp"

namespace lowbeam {

// What a screen remembers of its controls from one frame to the next.
struct Focus {
  size_t control = 0;   // in the order in which they are offered
  float scroll = 0;     // of its list, in points
  float glide = 0;      // points a second, left by a finger
  bool seeking = true;  // the list is moving to show the control
};

// What the player did to one control in this frame.
struct Handling {
  bool focused = false;
  bool lit = false;  // focused, and by something other than fingers, which need no cursor
  bool pressed = false;
  int step = 0;  // left or right, for a control that takes steps
  std::optional<Vec2> tap;
};

// Controls that are offered and drawn anew each frame, for keys, pads, fingers and the mouse alike.
// The arrows move the focus to whichever control lies that way.
class Ui {
 public:
  struct Control {
    Box box;
    std::string label;
    bool in_list = false;
    bool takes_steps = false;
  };

  // `input` and `focus` must last until `end`.
  void begin(const Input& input, const Display& display, float text_scale, float dt_s,
             Focus& focus);
  void end();

  Canvas canvas;
  Box area;  // of the canvas, clear of notches

  const Input& input() const { return *input_; }
  float dt_s() const { return dt_s_; }
  bool by_touch() const { return input_->hands == Hands::Touch; }
  bool is_upright() const { return area.size().x < area.size().y; }
  bool is_small() const { return std::min(area.size().x, area.size().y) < 500; }
  // From a place in Input to the canvas.
  Vec2 point(Vec2 place) const { return place * canvas.size(); }
  // For the device in use.
  std::string_view label(Button key, Button pad) const;

  Handling control(const Box& box, std::string_view label, bool takes_steps = false);
  // For taps and clicks alone. Each tap is given out once.
  std::optional<Vec2> take_tap(const Box& box, std::string_view label = {});
  // Where a finger or the mouse is that came down in `box` and has not yet lifted.
  std::optional<Vec2> grip(const Box& box) const;
  void focus_next() { focus_->control = offered_; }
  bool confirms() const;
  bool goes_back() const;
  // From Q and E, or the shoulder buttons.
  int page_step() const;

  // What is offered and drawn until `end_list` scrolls within `view`. Returns the content's box.
  Box begin_list(const Box& view, float content_height);
  void end_list();

  // Formats without allocating. The text lasts for the next seven calls.
  template <typename... Args>
  std::string_view format(std::format_string<Args...> form, Args&&... args) {
    return vformat(form.get(), std::make_format_args(args...));
  }

  // Of the last frame.
  std::span<const Control> controls() const { return std::span(controls_).first(offered_); }
  std::span<const Control> tap_targets() const { return std::span(targets_).first(target_count_); }

 private:
  std::string_view vformat(std::string_view form, std::format_args args);
  void read_arrows();
  std::optional<size_t> neighbour(Vec2 way, bool in_list, bool wraps) const;
  void show_focus();

  const Input* input_ = nullptr;
  Focus* focus_ = nullptr;
  float dt_s_ = 0;
  std::vector<Control> controls_;
  size_t offered_ = 0;
  size_t offered_before_ = 0;
  std::vector<Control> targets_;
  size_t target_count_ = 0;
  std::vector<Vec2> taps_;
  std::vector<Vec2> stale_touches_;
  std::optional<Vec2> grip_start_;
  Int2 arrow_{0};
  float until_repeat_s_ = 0;
  Box list_view_;
  float list_slack_ = 0;  // how far it can scroll
  bool in_list_ = false;
  std::array<std::string, 8> texts_;
  size_t texts_made_ = 0;
};

// Each takes a strip off one side of `box`, and then a gap.
Box cut_top(Box& box, float height, float gap = 0);
Box cut_bottom(Box& box, float height, float gap = 0);
Box cut_left(Box& box, float width, float gap = 0);
Box cut_right(Box& box, float width, float gap = 0);
inline Box inset(const Box& box, Vec2 by) { return {box.low + by, box.high - by}; }
inline Box around(Vec2 centre, Vec2 size) { return {centre - size / 2.0f, centre + size / 2.0f}; }
// Of a grid that fills `box`, counted along its rows.
Box cell(const Box& box, size_t index, size_t columns, size_t rows, float gap);
// The same for `count` cells, of which those in the last row share its whole width.
Box filled_cell(const Box& box, size_t index, size_t columns, size_t count, float gap);

}  // namespace lowbeam
