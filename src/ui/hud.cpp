#include "ui/hud.hpp"

#include <string>
#include <utility>

#include "ui/figures.hpp"

namespace lowbeam {

void draw_dial(Canvas& canvas, Vec2 centre, float scale, const CarSnapshot& car, bool miles) {
  constexpr float sweep_rad = 2.25f;  // each side of straight up
  constexpr float red_from = 0.88f;
  const float radius = dial_radius * scale;
  const auto angle = [](float share) { return mix(-sweep_rad, sweep_rad, share); };
  const float revs = saturate(car.engine_rpm / car.redline_rpm);
  const float disc = radius + 12 * scale;
  canvas.panel({centre - disc, centre + disc}, disc, {theme::ink, 0.6f});
  canvas.arc(centre, radius, 2 * scale, angle(0), angle(red_from), {theme::paper, 0.25f});
  canvas.arc(centre, radius, 2 * scale, angle(red_from), angle(1), {theme::red, 0.7f});
  canvas.arc(centre, radius, 5 * scale, angle(0), angle(revs),
             {revs > red_from ? theme::red : theme::amber, 1});

  const auto line = [&](std::string_view text, float below, float cap_height, Vec4 colour) {
    canvas.text(text, centre + Vec2{0, below * scale}, cap_height * scale, colour, Align::Centre);
  };
  const float speed = length(car.velocity) * 3600 / (miles ? metres_per_mile : 1000);
  line(std::to_string(std::lround(speed)), -6, 36, {theme::paper, 1});
  line(miles ? "mph" : "km/h", 26, 9, {theme::paper, 0.55f});
  line(car.gear < 0 ? "R" : std::to_string(car.gear), 55, 17, {theme::amber, 1});
  if (car.boost_left >= 0) {
    const float inner = radius - 9 * scale;
    canvas.arc(centre, inner, 2.5f * scale, angle(0), angle(0.3f), {theme::blue, 0.25f});
    canvas.arc(centre, inner, 2.5f * scale, angle(0), angle(0.3f * car.boost_left),
               {theme::blue, 1});
  }
  if (car.high_beam) line("HIGH BEAM", -40, 7, {theme::blue, 1});
}

void draw_key_list(Canvas& canvas, Vec2 corner, std::span<const Hint> hints, float opacity) {
  constexpr float row = 27;
  constexpr float keys_width = 74;
  constexpr float padding = 12;
  const float outer = std::exchange(canvas.opacity, canvas.opacity * opacity);
  const Vec2 size{keys_width + 112, row * static_cast<float>(hints.size()) - 5};
  canvas.panel({corner, corner + size + 2 * padding}, 12, {theme::ink, 0.62f});
  Vec2 pen = corner + padding + Vec2{0, 11};
  for (const Hint& hint : hints) {
    const float used = draw_hint(canvas, pen, {hint.keys});
    canvas.text(hint.action, pen + Vec2{std::max(keys_width, used), 0}, theme::small_text,
                {theme::paper, 0.9f});
    pen.y += row;
  }
  canvas.opacity = outer;
}

}  // namespace lowbeam
