#pragma once

#include <span>
#include <vector>

#include "canvas/glyph_atlas.hpp"

namespace lowbeam {

struct Shape {
  enum class Kind : uint8_t { Glyph, Panel, Arc };

  Box pixels;
  Vec4 detail{0};  // a glyph's uv box; a panel's radius and stroke; an arc's stroke and two angles
  Vec4 colour{1};  // sRGB and opacity
  Kind kind = Kind::Glyph;
};

enum class Align : uint8_t { Left, Centre, Right };

// A frame's flat drawing, as a list. Positions are in points from the top left.
class Canvas {
 public:
  void begin(Vec2 size_px, float pixels_per_point);
  Vec2 size() const { return size_px_ / scale_; }

  // `at` is halfway up the capitals.
  void text(std::string_view text, Vec2 at, float cap_height, Vec4 colour,
            Align align = Align::Left);
  float text_width(std::string_view text, float cap_height) const;
  // A rounded rectangle, filled unless it has a stroke.
  void panel(const Box& box, float radius, Vec4 colour, float stroke = 0);
  // Angles are clockwise from straight up.
  void arc(Vec2 centre, float radius, float stroke, float from_rad, float to_rad, Vec4 colour);

  std::span<const Shape> shapes() const { return shapes_; }
  const GlyphAtlas& atlas() const { return atlas_; }

  static constexpr int atlas_side_px = 1024;

 private:
  int cap_px(float cap_height) const;
  void add(Shape::Kind kind, const Box& pixels, Vec4 detail, Vec4 colour);

  GlyphAtlas atlas_{atlas_side_px, 1};
  std::vector<Shape> shapes_;
  Vec2 size_px_{1};
  float scale_ = 1;
};

}  // namespace lowbeam
