#pragma once

#include <initializer_list>

#include "ui/icons.hpp"
#include "ui/theme.hpp"
#include "ui/ui.hpp"

// Each draws itself, and returns what the player did to it.
namespace lowbeam {

struct Look {
  Icon icon = Icon::None;
  bool primary = false;  // the thing to do, which fingers see lit
  bool enabled = true;
};

bool button(Ui& ui, const Box& box, std::string_view label, const Look& look = {});
// With its icon over its label.
bool tile(Ui& ui, const Box& box, std::string_view label, const Look& look);
// An icon for fingers and the mouse, which the focus passes by.
bool round_button(Ui& ui, Vec2 centre, std::string_view label, Icon icon, bool lit = false);

// These are rows, with the label on the left.
int stepper(Ui& ui, const Box& box, std::string_view label, std::string_view value);
bool toggle(Ui& ui, const Box& box, std::string_view label, bool on);
struct Scale {
  float low = 0;
  float high = 1;
  float stride = 0.05f;
};
std::optional<float> slider(Ui& ui, const Box& box, std::string_view label, float value,
                            const Scale& scale, std::string_view shown);
// What any of them stands on.
void draw_row(Canvas& canvas, const Box& box, bool lit);

// Returns the one that is now chosen.
size_t tabs(Ui& ui, const Box& box, std::span<const std::string_view> names, size_t chosen);

struct Hint {
  std::array<std::string_view, 2> keys;  // either may be empty
  std::string_view action;
};

struct Page {
  Box body;
  Box corner;  // what the title leaves of its line
  bool closed = false;
};

// Darkens the world behind a menu that is `width` wide, from the left.
void draw_shade(Ui& ui, float width);
// Darkens only its top and bottom.
void draw_edge_shades(Ui& ui, float opacity);
// The area, less the margins.
Box page_area(const Ui& ui);
// A title with a way back, and the menu's keys along the foot, after any `hints` of its own.
Page page(Ui& ui, std::string_view title, std::initializer_list<Hint> hints = {});

// `at` is the middle of its left edge. These return their width.
float draw_key(Canvas& canvas, Vec2 at, std::string_view name);
float draw_hint(Canvas& canvas, Vec2 at, const Hint& hint);
// In a line along the bottom of `box`, leaving out any that find no room.
void draw_hints(Canvas& canvas, Box box, std::initializer_list<Hint> hints);

// One line in the middle of `box`'s height, which ends in dots if it is too long.
void draw_label(Canvas& canvas, const Box& box, std::string_view text, float cap_height,
                Vec3 colour, Align align = Align::Left);
// From the top of `box`, broken at spaces. Returns its height; with no opacity it only measures.
float draw_paragraph(Canvas& canvas, const Box& box, std::string_view text, float cap_height,
                     Vec4 colour, Align align = Align::Left);
void draw_bar(Canvas& canvas, const Box& box, float share, Vec3 colour);

}  // namespace lowbeam
