#include "ui/notices.hpp"

#include "ui/widgets.hpp"

namespace lowbeam {

void Notices::add(std::string_view text) {
  constexpr size_t longest = 400;
  constexpr size_t most_waiting = 4;
  text = text.substr(0, longest);
  if (!waiting_.empty() && waiting_.back() == text) return;
  if (waiting_.size() == most_waiting) waiting_.erase(waiting_.begin() + 1);
  waiting_.emplace_back(text);
}

void Notices::draw(Ui& ui) {
  constexpr float fading_s = 0.25f;
  constexpr float letters_per_s = 16;
  if (waiting_.empty()) return;
  const float reading_s =
      ratio(waiting_[0].size(), letters_per_s) + (waiting_.size() > 1 ? 0.6f : 2);
  shown_s_ += ui.dt_s();
  const float drop = ui.is_upright() ? 262.0f : 140.0f;  // below a mission's clock and prompt
  ui.canvas.opacity = 1;
  draw_notice(ui, {ui.area.centre().x, ui.area.low.y + drop}, waiting_[0],
              saturate((reading_s - shown_s_) / fading_s));
  if (shown_s_ < reading_s) return;
  waiting_.erase(waiting_.begin());
  shown_s_ = 0;
}

void draw_notice(Ui& ui, Vec2 top, std::string_view text, float opacity) {
  constexpr Vec2 padding{18, 7};
  const float width = std::min(
      {ui.canvas.text_width(text, theme::body_text), 520.0f, ui.area.size().x - 4 * padding.x});
  Box lines{top + Vec2{-width / 2, padding.y}, top + Vec2{width / 2, padding.y}};
  lines.high.y += draw_paragraph(ui.canvas, lines, text, theme::body_text, Vec4{0});
  ui.canvas.panel(inset(lines, -padding), 17, {theme::ink, 0.86f * opacity});
  ui.canvas.panel(inset(lines, -padding), 17, {theme::paper, 0.2f * opacity}, 1);
  draw_paragraph(ui.canvas, lines, text, theme::body_text, {theme::paper, opacity}, Align::Centre);
}

}  // namespace lowbeam
