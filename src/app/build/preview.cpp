#include "app/build/preview.hpp"

#include "game/build/contours.hpp"
#include "game/build/figures.hpp"
#include "game/build/race_edits.hpp"
#include "ui/widgets.hpp"

namespace lowbeam::build {
namespace {

constexpr float line_width = 2;
constexpr Vec4 shadow{theme::ink, 0.45f};  // under every line, so that it shows on snow or sand

void draw_dashes(Canvas& canvas, Vec2 from, Vec2 to, float& travelled, float width, Vec4 colour) {
  constexpr float period = 13;
  constexpr float dash = 4;
  const float span = std::min(distance(from, to), 4000.0f);
  const float start = -wrap(travelled, period);
  for (int i = 0; start + period * static_cast<float>(i) < span; ++i) {
    const float at = start + period * static_cast<float>(i);
    if (at + dash <= 0) continue;
    canvas.line(mix(from, to, ramp(0, span, at)), mix(from, to, ramp(0, span, at + dash)), width,
                colour);
  }
  travelled += span;
}

void draw_cross(Canvas& canvas, Vec2 centre, float radius) {
  canvas.disc(centre, radius + 1.5f, {theme::paper, 1});
  canvas.disc(centre, radius, {theme::red * 0.85f, 1});
  draw_icon(canvas, Icon::Plus, centre, radius * 1.7f, theme::paper, Vec2{0.7071f});
}

// A disc on a stalk, whose foot is at `foot`. Returns the disc's centre.
Vec2 draw_badge(Canvas& canvas, Vec2 foot, Vec3 colour) {
  const Vec2 centre = foot - Vec2{0, 30};
  canvas.line(foot, centre, line_width + 2, shadow);
  canvas.line(foot, centre, line_width, {colour, 1});
  canvas.disc(foot, 3.5f, {colour, 1});
  canvas.disc(centre, 13.5f, shadow);
  canvas.disc(centre, 12, {colour, 1});
  return centre;
}

}  // namespace

bool Preview::project(const Viewport& view, std::span<const Vec3> points, float lift_m,
                      size_t stride) {
  line_.clear();
  for (size_t i = 0; i < points.size(); i += stride) {
    if (const auto point = view.project(points[i] + up_axis * lift_m)) line_.push_back(*point);
  }
  return line_.size() == (points.size() + stride - 1) / stride;
}

// Stripes of red and white show on any ground, red roofs included, and to any eye.
void Preview::stroke(Canvas& canvas, const Pen& pen, bool closed) const {
  const float width = line_width + (pen.is_dashed ? 0.6f : 0);
  canvas.polyline(line_, width + 2, shadow, closed);
  canvas.polyline(line_, width, {pen.colour, 1}, closed);
  float travelled = 0;
  for (size_t i = closed ? 0 : 1; pen.is_dashed && i < line_.size(); ++i) {
    draw_dashes(canvas, line_[(i + line_.size() - 1) % line_.size()], line_[i], travelled, width,
                {theme::paper, 1});
  }
}

void Preview::draw_area(Canvas& canvas, const Viewport& view, const Figure& figure,
                        const Pen& pen) {
  if (!project(view, figure.points) || line_.size() < 3) return;
  canvas.polygon(line_, {pen.colour, 0.2f});
  stroke(canvas, pen, true);
  if (figure.height_m == 0 || !project(view, figure.points, figure.height_m)) return;
  canvas.polygon(line_, {pen.colour, 0.2f});
  stroke(canvas, pen, true);
  for (const Vec3 corner : figure.points) {
    project(view, std::array{corner, corner + up_axis * figure.height_m});
    stroke(canvas, pen, false);
  }
}

void Preview::draw_ribbon(Canvas& canvas, const Viewport& view, const Figure& figure,
                          const Pen& pen) {
  const std::span points = figure.points;
  for (size_t i = 0; i + 3 < points.size(); i += 2) {
    if (!project(view, points.subspan(i, 4))) continue;
    canvas.facet({line_[0], line_[1], line_[3], line_[2]}, {pen.colour, 0.35f});
  }
  for (size_t side = 0; side < std::min<size_t>(2, points.size()); ++side) {
    project(view, points.subspan(side), 0, 2);
    stroke(canvas, pen, false);
  }
}

void Preview::draw_figure(Canvas& canvas, const Viewport& view, const Figure& figure,
                          const Pen& pen) {
  switch (figure.kind) {
    case Figure::Kind::Line:
      project(view, figure.points);
      stroke(canvas, pen, false);
      break;
    case Figure::Kind::Thread:
      project(view, figure.points);
      canvas.polyline(line_, 1, {theme::paper, 0.55f});
      break;
    case Figure::Kind::Area:
      draw_area(canvas, view, figure, pen);
      break;
    case Figure::Kind::Ribbon:
      draw_ribbon(canvas, view, figure, pen);
      break;
    case Figure::Kind::Dashes:
      for (size_t i = 0; i + 1 < figure.points.size(); i += 2) {
        project(view, std::span(figure.points).subspan(i, 2));
        stroke(canvas, pen, false);
      }
      break;
    case Figure::Kind::Pins:
      for (const Vec3 point : figure.points) {
        if (!project(view, std::array{point, point + up_axis * figure.height_m})) continue;
        if (figure.height_m > 0) stroke(canvas, pen, false);
        canvas.disc(line_[1], 8, shadow);
        canvas.disc(line_[1], 6.5f, {theme::paper, 1});
        canvas.disc(line_[1], 4.5f, {pen.colour, 1});
      }
      break;
  }
}

void Preview::draw_plan(Ui& ui, const Viewport& view, const World& world, const Plan& plan,
                        Vec3 colour) {
  const Pen pen{plan.objection ? theme::red : colour, plan.objection.has_value()};
  for (const Figure& figure : plan.figures) draw_figure(ui.canvas, view, figure, pen);
  if (!plan.objection) return;
  if (const auto where = view.project(on_surface(world, plan.objection->where))) {
    draw_cross(ui.canvas, *where, 10);
  }
}

void Preview::draw_contours(Ui& ui, const OrbitCamera& camera,
                            const std::shared_ptr<const World>& world) {
  // The square moves and grows in steps, so that it is seldom traced and its lines hold still.
  float reach_m = 42;
  while (reach_m < camera.distance_m() * 0.8f) reach_m *= 1.5f;
  const float step_m = reach_m / 7;
  const Vec3 square{glm::round(on_map(camera.focus()) / step_m) * step_m, reach_m};
  if (contoured_.lock() != world || square != contoured_square_) {
    contours_ = Contours(*world, Vec2{square}, reach_m).all();
    contoured_ = world;
    contoured_square_ = square;
  }
  const Viewport view{camera.camera(), ui.canvas.size()};
  const std::span points = contours_.points;
  for (size_t i = 0; i + 1 < points.size(); i += 2) {
    const float opacity =
        ramp(reach_m * 0.95f, reach_m * 0.7f, distance(on_map(points[i]), on_map(camera.focus())));
    if (opacity > 0 && project(view, points.subspan(i, 2))) {
      ui.canvas.line(line_[0], line_[1], 1.1f, {theme::paper, 0.5f * opacity});
    }
  }
}

void Preview::draw_marks(Ui& ui, const Viewport& view, const World& world) {
  constexpr int border_dots = 160;
  const Vec2 half_m = world.file.size_m / 2.0f;
  for (int i = 0; i < border_dots; ++i) {
    const float share = ratio(2 * i, border_dots) - 1;
    for (const Vec2 unit : {Vec2{share, -1}, Vec2{1, share}, Vec2{-share, 1}, Vec2{-1, -share}}) {
      const Vec2 spot = unit * half_m;
      if (distance(spot, on_map(view.camera.pose.position)) > 900) continue;
      if (const auto dot = view.project(on_surface(world, spot))) {
        ui.canvas.disc(*dot, 1.8f, {theme::paper, 0.7f});
      }
    }
  }
  const RoadSample start = world.roads().at(world.file.spawn);
  const Vec3 spot = at_height(start.position, start.height_m);
  if (project(view, std::array{spot, spot + at_height(start.forward, 0)}) && line_[0] != line_[1]) {
    const Vec2 ahead = normalize(line_[1] - line_[0]);
    draw_icon(ui.canvas, Icon::Arrow, draw_badge(ui.canvas, line_[0], theme::green), 14, theme::ink,
              {-ahead.y, ahead.x});
  }
  int number = 0;
  for (const Vec3 checkpoint : checkpoints_of(world.file)) {
    ++number;
    if (const auto foot = view.project(on_surface(world, on_map(checkpoint)))) {
      ui.canvas.text(ui.format("{}", number), draw_badge(ui.canvas, *foot, theme::amber),
                     theme::body_text, {theme::ink, 1}, Align::Centre);
    }
  }
}

void draw_tag(Ui& ui, Vec2 point, std::string_view text, bool is_refusal, float opacity) {
  constexpr float height = 30;
  if (text.empty() || opacity <= 0) return;
  const float sign_width = is_refusal ? 22 : 0;
  const float most_width = ui.area.size().x - 16;
  float cap_height = theme::small_text + 1;
  if (ui.canvas.text_width(text, cap_height) + sign_width + 26 > most_width) cap_height -= 2;
  const Vec2 size{std::min(ui.canvas.text_width(text, cap_height) + sign_width + 26, most_width),
                  height};
  const Vec2 reach = size / 2.0f + 8.0f;
  const Vec2 centre =
      glm::max(glm::min(point - Vec2{0, height / 2}, ui.area.high - reach), ui.area.low + reach);
  Box box = around(centre, size);
  const float before = ui.canvas.opacity;
  ui.canvas.opacity *= opacity;
  ui.canvas.panel(box, height / 2, {theme::ink, is_refusal ? 0.88f : 0.62f});
  if (is_refusal) {
    ui.canvas.panel(box, height / 2, {theme::red, 1}, 1.5f);
    draw_cross(ui.canvas, {box.low.x + 17, centre.y}, 7);
  }
  box.low.x += sign_width;
  draw_label(ui.canvas, inset(box, {12, 0}), text, cap_height, theme::paper, Align::Centre);
  ui.canvas.opacity = before;
}

}  // namespace lowbeam::build
