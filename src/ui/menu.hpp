#pragma once

#include <optional>
#include <span>
#include <string>

#include "canvas/canvas.hpp"

namespace lowbeam {

struct MenuRow {
  std::string_view label;
  std::string value;      // empty for a row that simply does something
  bool leads_on = false;  // to another page
};

struct MenuHeading {
  std::string_view title;
  std::string_view note;
  bool dims_the_world = true;
};

// A row, and which way its value was stepped. Pressing a row is a step of 1.
struct MenuChoice {
  size_t row = 0;
  int step = 1;
};

// A list in the middle of `area`, for keys, pads and fingers alike.
class Menu {
 public:
  void move(int rows, size_t row_count);
  size_t selected() const { return selected_; }
  std::optional<MenuChoice> tap(const Box& area, std::span<const MenuRow> rows, Vec2 point);
  // `openness` runs from 0 to 1 as it eases in.
  void draw(Canvas& canvas, const Box& area, const MenuHeading& heading,
            std::span<const MenuRow> rows, float openness) const;

 private:
  size_t selected_ = 0;
};

// Where a row is drawn.
Box menu_row_box(const Box& area, size_t row, size_t row_count);

}  // namespace lowbeam
