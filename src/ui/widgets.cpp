#include "ui/widgets.hpp"

namespace lowbeam {
namespace {

constexpr float padding = 14;

// Returns the colour for what stands on it. The lit one is solid, so hue alone does not mark it.
Vec3 draw_face(const Ui& ui, Canvas& canvas, const Box& box, const Handling& handling,
               const Look& look) {
  if (look.enabled && (handling.lit || (look.primary && ui.by_touch()))) {
    canvas.panel(box, theme::corner, {theme::amber, 1});
    return theme::ink;
  }
  draw_row(canvas, box, handling.lit);
  if (ui.grip(box)) canvas.panel(box, theme::corner, {theme::paper, 0.1f});
  return look.enabled ? theme::paper : theme::dim;
}

// Returns the part that is left for the value.
Box begin_row(Ui& ui, const Box& box, std::string_view label, bool lit, float value_width) {
  draw_row(ui.canvas, box, lit);
  Box inner = inset(box, {padding, 0});
  const float spare = inner.size().x - ui.canvas.text_width(label, theme::body_text) - theme::gap;
  const Box value = cut_right(inner, std::min(value_width, std::max(spare, value_width * 0.6f)));
  draw_label(ui.canvas, inner, label, theme::body_text, theme::paper);
  return value;
}

// Whole letters only.
std::string_view shortened(std::string_view text) {
  while (text.size() > 1 && (text.back() & 0xc0) == 0x80) text.remove_suffix(1);
  text.remove_suffix(1);
  return text;
}

float aligned_x(const Box& box, Align align) {
  return mix(box.low.x, box.high.x, static_cast<float>(align) / 2);
}

}  // namespace

void draw_row(Canvas& canvas, const Box& box, bool lit) {
  canvas.panel(box, theme::corner, {theme::slate + (lit ? 0.08f : 0), 0.92f});
  canvas.panel(box, theme::corner, lit ? Vec4{theme::amber, 1} : Vec4{theme::paper, 0.07f},
               lit ? 2 : 1);
}

bool button(Ui& ui, const Box& box, std::string_view label, const Look& look) {
  constexpr float icon_size = 20;
  const Handling handling = ui.control(box, label);
  const Vec3 colour = draw_face(ui, ui.canvas, box, handling, look);
  const float spare = box.size().x - ui.canvas.text_width(label, theme::body_text) - icon_size;
  const bool has_icon = look.icon != Icon::None && spare > 18;
  const float margin = std::min(padding, spare * 0.36f);
  Box inner = inset(box, {margin, 0});
  if (has_icon) {
    draw_icon(ui.canvas, look.icon, cut_left(inner, icon_size, margin * 0.7f).centre(), icon_size,
              colour);
  }
  draw_label(ui.canvas, has_icon ? inner : inset(box, {3, 0}), label, theme::body_text, colour,
             has_icon ? Align::Left : Align::Centre);
  return handling.pressed && look.enabled;
}

bool tile(Ui& ui, const Box& box, std::string_view label, const Look& look) {
  const Handling handling = ui.control(box, label);
  const Vec3 colour = draw_face(ui, ui.canvas, box, handling, look);
  const float size = std::min(32.0f, box.size().y * 0.36f);
  draw_icon(ui.canvas, look.enabled ? look.icon : Icon::Lock,
            box.centre() - Vec2{0, size * 0.2f + 6}, size,
            colour == theme::paper ? theme::amber : colour);
  draw_label(ui.canvas, around(box.centre() + Vec2{0, size * 0.7f + 3}, box.size() - 6.0f), label,
             theme::body_text, colour, Align::Centre);
  return handling.pressed && look.enabled;
}

bool round_button(Ui& ui, Vec2 centre, std::string_view label, Icon icon, bool lit) {
  constexpr float radius = 20;
  const Box box = around(centre, Vec2{2 * radius + theme::gap});
  const bool hovered = !ui.by_touch() && box.contains(ui.point(ui.input().pointer));
  ui.canvas.disc(centre, radius, lit ? Vec4{theme::amber, 1} : Vec4{theme::slate, 0.8f});
  ui.canvas.disc(centre, radius, {theme::paper, hovered ? 0.8f : 0.2f}, 1.25f);
  draw_icon(ui.canvas, icon, centre, 19, lit ? theme::ink : theme::paper);
  return ui.take_tap(box, label).has_value();
}

int stepper(Ui& ui, const Box& box, std::string_view label, std::string_view value) {
  const Handling handling = ui.control(box, label, true);
  Box place = begin_row(ui, box, label, handling.lit, 170);
  const Box back = cut_left(place, 14);
  const Vec3 arrows = handling.lit ? theme::paper : theme::grey;
  draw_icon(ui.canvas, Icon::Back, back.centre(), 14, arrows);
  draw_icon(ui.canvas, Icon::Next, cut_right(place, 14).centre(), 14, arrows);
  draw_label(ui.canvas, place, value, theme::body_text, theme::amber, Align::Centre);
  if (handling.tap && std::abs(handling.tap->x - back.centre().x) < 40) return -1;
  return handling.pressed ? 1 : handling.step;
}

bool toggle(Ui& ui, const Box& box, std::string_view label, bool on) {
  const Handling handling = ui.control(box, label, true);
  Box place = begin_row(ui, box, label, handling.lit, 72);
  const Vec2 centre = cut_right(place, 40, theme::gap).centre();
  const Vec2 reach{9, 0};
  ui.canvas.line(centre - reach, centre + reach, 22, {on ? theme::amber : theme::dim * 0.6f, 1});
  ui.canvas.disc(on ? centre + reach : centre - reach, 8, {on ? theme::ink : theme::grey, 1});
  draw_label(ui.canvas, place, on ? "On" : "Off", theme::body_text, on ? theme::amber : theme::grey,
             Align::Right);
  return handling.pressed || handling.step != 0;
}

std::optional<float> slider(Ui& ui, const Box& box, std::string_view label, float value,
                            const Scale& scale, std::string_view shown) {
  const Handling handling = ui.control(box, label, true);
  Box track = begin_row(ui, box, label, handling.lit, std::min(230.0f, box.size().x * 0.66f));
  draw_label(ui.canvas, cut_right(track, 42, 12), shown, theme::body_text, theme::amber,
             Align::Right);
  const float share = ramp(scale.low, scale.high, value);
  draw_bar(ui.canvas, around(track.centre(), {track.size().x, 4}), share, theme::amber);
  ui.canvas.disc({mix(track.low.x, track.high.x, share), track.centre().y}, 7, {theme::paper, 1});

  const Box handle = inset(track, {-16, 0});
  // A finger on its way up or down is scrolling the list.
  const Vec2 drag = glm::abs(ui.point(ui.input().drag));
  std::optional<Vec2> held = drag.x > 2 * drag.y ? ui.grip(handle) : std::nullopt;
  if (handling.tap && handle.contains(*handling.tap)) held = handling.tap;
  if (!held && handling.step == 0) return std::nullopt;
  const float wanted = held ? mix(scale.low, scale.high, ramp(track.low.x, track.high.x, held->x))
                            : value + static_cast<float>(handling.step) * scale.stride;
  return std::clamp(std::round(wanted / scale.stride) * scale.stride, scale.low, scale.high);
}

size_t tabs(Ui& ui, const Box& box, std::span<const std::string_view> names, size_t chosen) {
  size_t next = chosen;
  for (size_t i = 0; i < names.size(); ++i) {
    if (ui.take_tap(cell(box, i, names.size(), 1, 0), names[i])) next = i;
  }
  const Handling handling = ui.control(box, {}, true);
  next = (next + names.size() + handling.step + ui.page_step()) % names.size();
  draw_row(ui.canvas, box, handling.lit);
  const float cap_height =
      ratio(box.size().x, names.size()) < 70 ? theme::small_text : theme::body_text;
  for (size_t i = 0; i < names.size(); ++i) {
    const Box tab = cell(inset(box, Vec2{4}), i, names.size(), 1, 0);
    if (i == chosen) ui.canvas.panel(tab, theme::corner - 3, {theme::paper, 0.94f});
    draw_label(ui.canvas, tab, names[i], cap_height, i == chosen ? theme::ink : theme::grey,
               Align::Centre);
  }
  return next;
}

void draw_edge_shades(Ui& ui, float opacity) {
  constexpr float depth = 130;
  Box screen{Vec2{0}, ui.canvas.size()};
  ui.canvas.wash(cut_top(screen, ui.area.low.y + depth), theme::ink, {opacity, opacity, 0, 0});
  ui.canvas.wash(cut_bottom(screen, ui.canvas.size().y - ui.area.high.y + depth), theme::ink,
                 {0, 0, opacity, opacity});
}

void draw_shade(Ui& ui, float width) {
  constexpr float near = 0.8f;
  constexpr float far = 0.06f;
  Box rest{Vec2{0}, ui.canvas.size()};
  ui.canvas.wash(cut_left(rest, page_area(ui).low.x + width * 0.6f), theme::ink, Vec4{near});
  ui.canvas.wash(cut_left(rest, width * 0.4f + 320), theme::ink, {near, far, near, far});
  if (rest.size().x > 0) ui.canvas.wash(rest, theme::ink, Vec4{far});
}

Box page_area(const Ui& ui) {
  const Vec2 margin = ui.is_small() ? Vec2{20, 12} : Vec2{ui.area.size().x * 0.05f, 34};
  return inset(ui.area, margin);
}

Page page(Ui& ui, std::string_view title, std::initializer_list<Hint> hints) {
  Page page{page_area(ui)};
  page.corner = cut_top(page.body, theme::row_height, ui.is_small() ? theme::gap : 22);
  const Vec2 back = cut_left(page.corner, 40, padding).centre();
  page.closed = round_button(ui, back, "Back", Icon::Back) || ui.goes_back();
  const float cap_height = ui.is_small() ? theme::large_text : theme::heading_text;
  const float width = std::min(ui.canvas.text_width(title, cap_height), page.corner.size().x);
  draw_label(ui.canvas, cut_left(page.corner, width, 24), title, cap_height, theme::paper);
  if (ui.by_touch()) return page;
  Box foot = cut_bottom(page.body, 24, ui.is_small() ? theme::gap : 18);
  for (const Hint& hint : {Hint{{ui.label(Button::Escape, Button::PadEast)}, "Back"},
                           Hint{{ui.label(Button::Enter, Button::PadSouth)}, "Choose"}}) {
    foot.low.x += draw_hint(ui.canvas, {foot.low.x, foot.centre().y}, hint) + 22;
  }
  draw_hints(ui.canvas, foot, hints);
  return page;
}

float draw_key(Canvas& canvas, Vec2 at, std::string_view name) {
  const float width = std::max(22.0f, canvas.text_width(name, theme::small_text) + 13);
  const Box cap{at - Vec2{0, 11}, at + Vec2{width, 11}};
  canvas.panel(cap, 5, {theme::paper, 0.92f});
  canvas.text(name, cap.centre(), theme::small_text, {theme::ink, 1}, Align::Centre);
  return width;
}

float draw_hint(Canvas& canvas, Vec2 at, const Hint& hint) {
  float width = 0;
  for (const std::string_view key : hint.keys) {
    if (!key.empty()) width += draw_key(canvas, at + Vec2{width, 0}, key) + 4;
  }
  canvas.text(hint.action, at + Vec2{width + 4, 0}, theme::small_text, {theme::paper, 0.85f});
  return width + 4 + canvas.text_width(hint.action, theme::small_text);
}

void draw_hints(Canvas& canvas, Box box, std::initializer_list<Hint> hints) {
  for (const Hint& hint : hints) {
    if (box.size().x < 110) break;
    box.low.x += draw_hint(canvas, {box.low.x, box.high.y - 12}, hint) + 22;
  }
}

void draw_label(Canvas& canvas, const Box& box, std::string_view text, float cap_height,
                Vec3 colour, Align align) {
  const float y = box.centre().y;
  if (canvas.text_width(text, cap_height) <= box.size().x + 0.5f) {
    canvas.text(text, {aligned_x(box, align), y}, cap_height, {colour, 1}, align);
    return;
  }
  const float room = box.size().x - canvas.text_width("…", cap_height);
  while (!text.empty() && canvas.text_width(text, cap_height) > room) text = shortened(text);
  canvas.text(text, {box.low.x, y}, cap_height, {colour, 1});
  canvas.text("…", {box.low.x + canvas.text_width(text, cap_height), y}, cap_height, {colour, 1});
}

float draw_paragraph(Canvas& canvas, const Box& box, std::string_view text, float cap_height,
                     Vec4 colour, Align align) {
  const float leading = cap_height * 1.85f;
  float height = 0;
  while (!text.empty()) {
    std::string_view line = text;
    while (line.size() > 1 && canvas.text_width(line, cap_height) > box.size().x + 0.5f) {
      const size_t space = line.rfind(' ');
      line = space != std::string_view::npos && space > 0 ? line.substr(0, space) : shortened(line);
    }
    if (line.empty()) break;
    canvas.text(line, {aligned_x(box, align), box.low.y + height + leading / 2}, cap_height, colour,
                align);
    text.remove_prefix(line.size());
    if (text.starts_with(' ')) text.remove_prefix(1);
    height += leading;
  }
  return height;
}

void draw_bar(Canvas& canvas, const Box& box, float share, Vec3 colour) {
  const float radius = box.size().y / 2;
  canvas.panel(box, radius, {theme::paper, 0.18f});
  if (share <= 0) return;
  const float width = std::max(2 * radius, box.size().x * saturate(share));
  canvas.panel({box.low, {box.low.x + width, box.high.y}}, radius, {colour, 1});
}

}  // namespace lowbeam
