#pragma once

#include <optional>

#include "app/governor.hpp"
#include "audio/sound_scene.hpp"
#include "game/drive.hpp"
#include "platform/input.hpp"
#include "ui/menu.hpp"

namespace lowbeam {

// What the player asked for in one frame that the drive itself cannot do.
struct Requests {
  bool quit = false;
  bool toggle_fullscreen = false;
  bool set_up_wheel = false;
  int quality_step = 0;
};

// Between the player and the drive: reads the controls, runs the menu, and draws the HUD.
class Interface {
 public:
  Interface(Drive& drive, const Governor& governor, bool can_quit, bool can_fill_screen);

  Requests read(const Input& input, const Display& display, float dt_s);
  const Canvas& draw(const Input& input);

  bool is_paused() const { return paused_; }

  Volumes volumes;

 private:
  enum class Row : uint8_t {
    Resume,
    Reset,
    Camera,
    Beams,
    Autopilot,
    Time,
    Clock,
    Rain,
    Weather,
    Gloom,
    Flashes,
    Volume,  // these four are in the order of Volume
    EngineVolume,
    EffectsVolume,
    AmbienceVolume,
    Wheel,
    Quality,
    Fullscreen,
    Quit
  };

  void begin_canvas(const Display& display, bool by_touch);
  void read_driving(const Input& input, float dt_s);
  void read_menu(const Input& input);
  void act(Row row, int step);
  void change_outlook(Row row, int step);
  MenuRow describe(Row row) const;
  std::span<const MenuRow> described_rows();
  void draw_hud(const Input& input);

  Drive* drive_;
  const Governor* governor_;
  Canvas canvas_;
  Box safe_area_;
  Menu menu_;
  std::vector<Row> rows_;
  std::vector<MenuRow> described_rows_;
  std::vector<Vec2> fingers_;
  Requests requests_;
  bool paused_ = false;
  float menu_openness_ = 0;
  float hints_left_s_;
  float stranded_s_ = 0;
};

}  // namespace lowbeam
