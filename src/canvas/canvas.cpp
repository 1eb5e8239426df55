#include "canvas/canvas.hpp"

namespace lowbeam {

void Canvas::begin(Vec2 size_px, float pixels_per_point) {
  if (atlas_.is_full() || pixels_per_point != scale_) {
    atlas_.clear();
    ++edition_;
  }
  size_px_ = size_px;
  scale_ = pixels_per_point;
  shapes_.clear();
  opacity = 1;
  unclip();
}

void Canvas::clip(const Box& box, float radius) {
  clip_px_ = {box.low * scale_, box.high * scale_};
  clip_radius_px_ = radius * scale_;
}

void Canvas::unclip() { clip({Vec2{0}, size()}); }

bool Canvas::may_show(Vec2 low_px, Vec2 high_px) const {
  return low_px.x < clip_px_.high.x && low_px.y < clip_px_.high.y && high_px.x > clip_px_.low.x &&
         high_px.y > clip_px_.low.y;
}

void Canvas::echo(std::span<const Shape> shapes, float share) {
  for (const Shape& shape : shapes) shapes_.emplace_back(shape).colour.a *= share;
}

int Canvas::cap_px(float cap_height) const {
  return std::max(1, static_cast<int>(std::round(cap_height * scale_)));
}

void Canvas::add(Shape::Kind kind, const Box& pixels, Vec4 detail, Vec4 colour) {
  colour.a *= opacity;
  if (colour.a > 0) shapes_.push_back({pixels, detail, colour, clip_px_, clip_radius_px_, kind});
}

float Canvas::text_width(std::string_view text, float cap_height) const {
  return atlas_.width_px(text, cap_px(cap_height)) / scale_;
}

void Canvas::text(std::string_view text, Vec2 at, float cap_height, Vec4 colour, Align align) {
  const float before =
      align == Align::Left ? 0 : text_width(text, cap_height) * static_cast<float>(align) / 2;
  const Vec2 origin =
      glm::round((at + Vec2{-before, cap_height / 2}) * scale_);  // whole pixels are crisp
  const auto place = [&](const Box& pixels, const Box& uv) {
    add(Shape::Kind::Glyph, {origin + pixels.low, origin + pixels.high}, {uv.low, uv.high}, colour);
  };
  atlas_.lay_out(text, cap_px(cap_height), std::cref(place));
}

void Canvas::panel(const Box& box, float radius, Vec4 colour, float stroke) {
  add(Shape::Kind::Panel, {glm::round(box.low * scale_), glm::round(box.high * scale_)},
      Vec4{radius, stroke, 0, 0} * scale_, colour);
}

void Canvas::arc(Vec2 centre, float radius, float stroke, float from_rad, float to_rad,
                 Vec4 colour) {
  const float reach = radius + stroke / 2;
  add(Shape::Kind::Arc, {(centre - reach) * scale_, (centre + reach) * scale_},
      {stroke * scale_, from_rad, to_rad, 0}, colour);
}

void Canvas::disc(Vec2 centre, float radius, Vec4 colour, float stroke) {
  if (stroke > 0) {
    arc(centre, radius - stroke / 2, stroke, -pi, pi, colour);
  } else {
    line(centre, centre, 2 * radius, colour);
  }
}

void Canvas::line(Vec2 from, Vec2 to, float width, Vec4 colour) {
  const Box ends{from * scale_, to * scale_};
  const float width_px = width * scale_;
  if (!may_show(glm::min(ends.low, ends.high) - width_px,
                glm::max(ends.low, ends.high) + width_px)) {
    return;
  }
  add(Shape::Kind::Line, ends, {width_px, 0, 0, 0}, colour);
}

void Canvas::polyline(std::span<const Vec2> points, float width, Vec4 colour, bool closed) {
  for (size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], width, colour);
  if (closed && points.size() > 2) line(points.back(), points.front(), width, colour);
}

void Canvas::facet(const Facet& corners, Vec4 colour) {
  const auto [a, b, c, d] = corners;
  if (!may_show(glm::min(glm::min(a, b), glm::min(c, d)) * scale_,
                glm::max(glm::max(a, b), glm::max(c, d)) * scale_)) {
    return;
  }
  add(Shape::Kind::Facet, {a * scale_, b * scale_}, Vec4{d, c} * scale_, colour);
}

void Canvas::polygon(std::span<const Vec2> points, Vec4 colour) {
  filler_.add_ring(points);
  for (const Facet& corners : filler_.fill()) facet(corners, colour);
}

void Canvas::wash(const Box& box, Vec3 colour, Vec4 opacities) {
  add(Shape::Kind::Wash, {glm::round(box.low * scale_), glm::round(box.high * scale_)}, opacities,
      {colour, 1});
}

}  // namespace lowbeam
