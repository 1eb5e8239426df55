#pragma once

#include <functional>
#include <vector>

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

// The pages of the menu, and what each row shows and changes.
class PauseMenu {
 public:
  // All must outlive it.
  struct Subjects {
    Drive* drive;
    const Governor* governor;
    Volumes* volumes;
    Requests* requests;
  };

  PauseMenu(const Subjects& subjects, bool is_native, bool can_fill_screen);
  PauseMenu(const PauseMenu&) = delete;
  PauseMenu& operator=(const PauseMenu&) = delete;

  void open();
  bool is_open() const { return is_open_; }
  void read(const Input& input, const Box& area, Vec2 canvas_size);
  // `openness` runs from 0 to 1 as it eases in.
  void draw(Canvas& canvas, const Box& area, float openness);

 private:
  struct Row {
    std::string_view label;
    std::function<void(int step)> act;
    std::function<std::string()> value;  // null for a row that simply does something
    bool leads_on = false;
  };
  struct Page {
    std::string_view title;
    std::vector<Row> rows;
    bool shows_car = false;
    Menu menu;
  };

  static Row toggle(std::string_view label, bool& value);
  std::vector<Row> car_rows() const;
  std::vector<Row> driving_rows(bool is_native);
  std::vector<Row> sky_rows() const;
  std::vector<Row> sound_rows() const;
  std::vector<Row> picture_rows(bool can_fill_screen) const;
  void add_page(Page page);
  void turn_to(size_t page);
  void close();
  Box place_in(const Box& area) const;
  std::span<const MenuRow> described_rows();

  Subjects subjects_;
  std::vector<Page> pages_;  // the first leads to the rest
  std::vector<MenuRow> described_rows_;
  size_t page_ = 0;
  bool is_open_ = false;
};

}  // namespace lowbeam
