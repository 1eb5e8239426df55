#pragma once

#include "app/screens/screens.hpp"
#include "ui/touch_controls.hpp"

namespace lowbeam {

TouchControls touch_controls(const Drive& drive, const Ui& ui);

// All that is drawn over the driving.
class Hud {
 public:
  explicit Hud(bool shows_keys);

  // Where the minimap lies.
  static Box map_box(const Ui& ui);
  // Where prompts begin, as last drawn.
  Box prompt_box() const { return around(prompt_top_ + Vec2{0, 18}, {300, 48}); }

  void draw(Game& game, Ui& ui, const MissionStatus& status);

 private:
  void watch(const Game& game, const Ui& ui, const MissionStatus& status);
  static void draw_instruments(Game& game, Ui& ui, const MissionStatus& status);
  void draw_keys(const Bindings& bindings, Ui& ui) const;
  void draw_advice(const Game& game, Ui& ui, const MissionStatus& status) const;

  float keys_left_s_;
  float stranded_s_ = 0;
  float rewind_strength_ = 0;
  std::string_view objective_;
  float objective_age_s_ = 0;
  Vec2 prompt_top_{0};
};

}  // namespace lowbeam
