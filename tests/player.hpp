#pragma once

#include <gtest/gtest.h>

#include "app/session.hpp"
#include "null_device.hpp"

namespace lowbeam {

// Works a Session as a player would: by what is written on the screen, and with one device alone.
class Player {
 public:
  Player(World world, const Options& options, Storage& storage, Hands hands,
         Int2 size_px = {1280, 720})
      : session(std::move(world), options, {.abilities = {.is_native = true, .storage = &storage}}),
        display{size_px} {
    input.hands = hands;
    session.use_device(&device);
    wait(0.05);
  }

  Game& game() { return session.game(); }
  Drive& drive() { return session.drive(); }
  const SimState& state() { return drive().simulation().state(); }
  std::string_view screen() { return game().screen().name(); }

  void frame(double dt_s = 1.0 / 60) {
    requests = session.frame(input, display, dt_s);
    input.end_frame();
  }

  void wait(double seconds) {
    constexpr double frame_s = 1.0 / 40;
    for (int i = 0; i < std::lround(seconds / frame_s); ++i) frame(frame_s);
  }

  void hold(Button button, double seconds) {
    input.set(button, true);
    wait(seconds);
    input.set(button, false);
  }

  // The frame after it shows the result. `requests` are of the press itself.
  void press(Button button) {
    input.set(button, true);
    input.set(button, false);
    settle();
  }

  void tap(Vec2 place) {
    input.touch(1, place);
    input.lift(1);
    settle();
  }

  void swipe(Vec2 from, Vec2 to) {
    input.touch(1, from);
    frame();
    input.touch(1, to);
    for (int i = 0; i < 12; ++i) frame();
    input.lift(1);
    frame();
  }

  std::optional<Vec2> place_of(std::string_view label) {
    const Ui& ui = game().ui();
    const auto found = std::ranges::find(ui.tap_targets(), label, &Ui::Control::label);
    if (found == ui.tap_targets().end()) return std::nullopt;
    return found->box.centre() / ui.canvas.size();
  }

  // By the arrows. Returns whether it got there.
  bool focus_on(std::string_view label) {
    for (int presses = 0; presses < 40; ++presses) {
      const std::span controls = game().ui().controls();
      const auto wanted = std::ranges::find(controls, label, &Ui::Control::label);
      if (wanted == controls.end()) return false;
      const Ui::Control& now = controls[game().screen().focus.control];
      if (&now == &*wanted) return true;
      const Vec2 way = wanted->box.centre() - now.box.centre();
      if (std::abs(way.y) > 1) {
        way.y > 0 ? press(Button::Down, Button::PadDown) : press(Button::Up, Button::PadUp);
      } else {
        way.x > 0 ? press(Button::Right, Button::PadRight) : press(Button::Left, Button::PadLeft);
      }
    }
    return false;
  }

  void press(Button key, Button pad) { press(input.hands == Hands::Gamepad ? pad : key); }

  void choose(std::string_view label) {
    if (input.hands != Hands::Touch) {
      ASSERT_TRUE(focus_on(label)) << label << " on " << screen();
      press(Button::Enter, Button::PadSouth);
      return;
    }
    for (int swipes = 0; swipes < 8 && !place_of(label); ++swipes)
      swipe({0.2f, 0.8f}, {0.2f, 0.5f});
    ASSERT_TRUE(place_of(label)) << label << " on " << screen();
    tap(place_of(label).value_or(Vec2{0}));
  }

  void open_menu() {
    input.hands == Hands::Touch ? choose("Menu") : press(Button::Escape, Button::PadStart);
  }
  void go_back() {
    input.hands == Hands::Touch ? choose("Back") : press(Button::Escape, Button::PadEast);
  }

  NullDevice device;
  Session session;
  Input input;
  Display display;
  Requests requests;

 private:
  void settle() {
    frame();
    const Requests asked = requests;
    frame();
    requests = asked;
  }
};

}  // namespace lowbeam
