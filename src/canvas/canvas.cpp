#include "canvas/canvas.hpp"

namespace lowbeam {

void Canvas::begin(Vec2 size_px, float pixels_per_point) {
  if (atlas_.is_full() || pixels_per_point != scale_) atlas_.clear();
  size_px_ = size_px;
  scale_ = pixels_per_point;
  shapes_.clear();
}

int Canvas::cap_px(float cap_height) const {
  return std::max(1, static_cast<int>(std::round(cap_height * scale_)));
}

void Canvas::add(Shape::Kind kind, const Box& pixels, Vec4 detail, Vec4 colour) {
  if (colour.a > 0) shapes_.push_back({pixels, detail, colour, kind});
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

}  // namespace lowbeam
