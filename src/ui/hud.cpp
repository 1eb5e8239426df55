#include "ui/hud.hpp"

#include <string>

#include "ui/theme.hpp"

namespace lowbeam {

void draw_dial(Canvas& canvas, Vec2 centre, float scale, const CarSnapshot& car) {
  constexpr float sweep_rad = 2.25f;  // each side of straight up
  constexpr float red_from = 0.88f;
  const float radius = dial_radius * scale;
  const auto angle = [](float share) { return mix(-sweep_rad, sweep_rad, share); };
  const float revs = saturate(car.engine_rpm / car.redline_rpm);
  const float disc = radius + 12 * scale;
  canvas.panel({centre - disc, centre + disc}, disc, {theme::ink, 0.38f});
  canvas.arc(centre, radius, 2 * scale, angle(0), angle(red_from), {theme::paper, 0.25f});
  canvas.arc(centre, radius, 2 * scale, angle(red_from), angle(1), {theme::red, 0.7f});
  canvas.arc(centre, radius, 5 * scale, angle(0), angle(revs),
             {revs > red_from ? theme::red : theme::amber, 1});

  const auto line = [&](std::string_view text, float below, float cap_height, Vec4 colour) {
    canvas.text(text, centre + Vec2{0, below * scale}, cap_height * scale, colour, Align::Centre);
  };
  const int kmh = static_cast<int>(std::round(length(car.velocity) * kmh_per_m_s));
  line(std::to_string(kmh), -6, 36, {theme::paper, 1});
  line("km/h", 26, 9, {theme::paper, 0.55f});
  line(car.gear < 0 ? "R" : std::to_string(car.gear), 55, 17, {theme::amber, 1});
  if (car.boost_left >= 0) {
    const float inner = radius - 9 * scale;
    canvas.arc(centre, inner, 2.5f * scale, angle(0), angle(0.3f), {theme::blue, 0.25f});
    canvas.arc(centre, inner, 2.5f * scale, angle(0), angle(0.3f * car.boost_left),
               {theme::blue, 1});
  }
  if (car.high_beam) line("HIGH BEAM", -40, 7, {theme::blue, 1});
}

void draw_hints(Canvas& canvas, Vec2 corner, std::span<const Hint> hints, float opacity) {
  constexpr float row = 28;
  constexpr float keys_width = 74;
  constexpr float padding = 14;
  if (opacity == 0) return;
  float widest = 0;
  for (const Hint& hint : hints) widest = std::max(widest, canvas.text_width(hint.action, 10.5f));
  const Vec2 size{keys_width + widest + 2 * padding + 4,
                  row * static_cast<float>(hints.size()) + 2 * padding - 6};
  const Vec2 top_left = corner - Vec2{0, size.y};
  canvas.panel({top_left, top_left + size}, 12, {theme::ink, 0.5f * opacity});
  float y = top_left.y + padding + 11;
  for (const Hint& hint : hints) {
    float x = top_left.x + padding;
    for (const std::string_view key : hint.keys) {
      if (key.empty()) continue;
      const float width = std::max(24.0f, canvas.text_width(key, 9) + 14);
      canvas.panel({{x, y - 11}, {x + width, y + 11}}, 5, {theme::paper, 0.45f * opacity}, 1);
      canvas.text(key, {x + width / 2, y}, 9, {theme::paper, opacity}, Align::Centre);
      x += width + 4;
    }
    canvas.text(hint.action, {top_left.x + padding + keys_width, y}, 10.5f,
                {theme::paper, 0.85f * opacity});
    y += row;
  }
}

void draw_notice(Canvas& canvas, Vec2 centre, std::string_view text, float opacity) {
  const Vec2 half{canvas.text_width(text, 11) / 2 + 18, 17};
  canvas.panel({centre - half, centre + half}, half.y, {theme::ink, 0.55f * opacity});
  canvas.text(text, centre, 11, {theme::paper, opacity}, Align::Centre);
}

}  // namespace lowbeam
