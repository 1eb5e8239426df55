#pragma once

#include "app/pause_menu.hpp"
#include "ui/touch_controls.hpp"

namespace lowbeam {

// Between the player and the drive: reads the controls, runs the menu, and draws the HUD.
class Interface {
 public:
  Interface(Drive& drive, const Governor& governor, bool can_quit, bool can_fill_screen);

  Requests read(const Input& input, const Display& display, float dt_s);
  const Canvas& draw(const Input& input);

  bool is_paused() const { return menu_.is_open(); }

  Volumes volumes;

 private:
  void begin_canvas(const Display& display, bool by_touch);
  TouchControls touch_controls() const;
  void read_controls(const Input& input);
  void read_driving(const Input& input, float dt_s);
  void draw_notices(const Input& input);
  void draw_hud(const Input& input);

  Drive* drive_;
  Canvas canvas_;
  Box safe_area_;
  Requests requests_;
  PauseMenu menu_;
  std::vector<Vec2> fingers_;
  float menu_openness_ = 0;
  float hints_left_s_;
  float stranded_s_ = 0;
  std::string_view news_;
  float news_left_s_ = 0;
  bool was_wrecked_ = false;
};

}  // namespace lowbeam
