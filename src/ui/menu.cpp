#include "ui/menu.hpp"

#include "ui/theme.hpp"

namespace lowbeam {
namespace {

constexpr float title_height = 52;
constexpr float value_width = 132;

}  // namespace

// Rows that would be too thin for a finger in one column take two.
Box menu_row_box(const Box& area, size_t row, size_t row_count) {
  constexpr float gap = 10;
  const float room = area.size().y - title_height - 2 * gap;
  const size_t columns =
      ratio(room, row_count) < 40 && area.size().x > 560 && row_count > 4 ? 2 : 1;
  const size_t per_column = (row_count + columns - 1) / columns;
  const Vec2 size{std::min(320.0f, ratio(area.size().x - 2 * gap, columns)),
                  std::min(44.0f, ratio(room, per_column))};
  const Vec2 first =
      area.centre() - size * Vec2{columns, per_column} / 2.0f + Vec2{0, title_height / 2};
  const Vec2 low = first + size * Vec2{row / per_column, row % per_column};
  return {low, low + size};
}

void Menu::move(int rows, size_t row_count) {
  selected_ = (selected_ + row_count + rows) % row_count;
}

std::optional<MenuChoice> Menu::tap(const Box& area, std::span<const MenuRow> rows, Vec2 point) {
  for (size_t i = 0; i < rows.size(); ++i) {
    const Box box = menu_row_box(area, i, rows.size());
    if (!box.contains(point)) continue;
    selected_ = i;
    const float from_right = box.high.x - point.x;
    const bool on_left_arrow =
        !rows[i].value.empty() && std::abs(from_right - value_width) < value_width * 0.4f;
    return MenuChoice{i, on_left_arrow ? -1 : 1};
  }
  return std::nullopt;
}

void Menu::draw(Canvas& canvas, const Box& area, const MenuHeading& heading,
                std::span<const MenuRow> rows, float openness) const {
  const float opacity = ease(0, 1, openness);
  const Vec2 slide{0, 14 * (1 - opacity)};
  const Vec2 low = menu_row_box(area, 0, rows.size()).low - Vec2{0, title_height};
  const Box card{low + slide - 8.0f, 2.0f * area.centre() - low + slide + 8.0f};
  if (heading.dims_the_world) {
    canvas.panel({Vec2{-1}, canvas.size() + 1.0f}, 0, {theme::ink, 0.3f * opacity});
  }
  canvas.panel(card, 16, {theme::ink, 0.8f * opacity});
  const float raised = heading.note.empty() ? 0 : 9;
  canvas.text(heading.title, low + slide + Vec2{16, title_height / 2 - raised}, 17,
              {theme::amber, opacity});
  canvas.text(heading.note, low + slide + Vec2{16, title_height - 12}, 9,
              {theme::paper, 0.6f * opacity});
  for (size_t i = 0; i < rows.size(); ++i) {
    const Box row = menu_row_box(area, i, rows.size());
    const Box box{row.low + slide, row.high + slide};
    const float y = box.centre().y;
    if (i == selected_) canvas.panel(box, 9, {theme::paper, 0.12f * opacity});
    canvas.text(rows[i].label, {box.low.x + 16, y}, 12, {theme::paper, opacity});
    const Vec4 faint{theme::paper, 0.5f * opacity};
    if (rows[i].leads_on || !rows[i].value.empty()) {
      canvas.text("›", {box.high.x - 18, y - 2}, 16, faint, Align::Centre);
    }
    if (rows[i].value.empty()) continue;
    canvas.text("‹", {box.high.x - value_width, y - 2}, 16, faint, Align::Centre);
    canvas.text(rows[i].value, {box.high.x - value_width / 2 - 9, y}, 12, {theme::amber, opacity},
                Align::Centre);
  }
}

}  // namespace lowbeam
