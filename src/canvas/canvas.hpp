#pragma once

#include <span>
#include <vector>

#include "canvas/glyph_atlas.hpp"
#include "canvas/outline_filler.hpp"

namespace lowbeam {

// Lengths are in pixels.
struct Shape {
  enum class Kind : uint8_t { Glyph, Panel, Arc, Line, Facet, Wash };

  // Its box; a line's ends; or a facet's first two corners.
  Box pixels;
  // A glyph's uv box; a panel's radius and stroke; an arc's stroke and two angles; a line's width;
  // a facet's other corners; or a wash's opacity at each corner.
  Vec4 detail{0};
  Vec4 colour{1};  // sRGB and opacity
  Box clip;
  float clip_radius = 0;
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
  void disc(Vec2 centre, float radius, Vec4 colour, float stroke = 0);
  // With round ends.
  void line(Vec2 from, Vec2 to, float width, Vec4 colour);
  void polyline(std::span<const Vec2> points, float width, Vec4 colour, bool closed = false);
  // Convex, with its corners in order. Its edges are hard, so that neighbours meet with no seam.
  void facet(const Facet& corners, Vec4 colour);
  // Of any shape. Its edges are hard too; a `polyline` round it smooths them.
  void polygon(std::span<const Vec2> points, Vec4 colour);
  // `opacities` are at the top left, top right, bottom left and bottom right.
  void wash(const Box& box, Vec3 colour, Vec4 opacities);

  // Until it is next called, nothing shows outside a rounded rectangle.
  void clip(const Box& box, float radius = 0);
  void unclip();
  // Multiplies the opacity of what is drawn from now on.
  float opacity = 1;
  // Draws again, fainter, what an earlier frame drew. It must be of the same `edition`.
  void echo(std::span<const Shape> shapes, float share);
  // Changes whenever earlier frames' glyphs are lost.
  uint32_t edition() const { return edition_; }

  std::span<const Shape> shapes() const { return shapes_; }
  const GlyphAtlas& atlas() const { return atlas_; }

  static constexpr int atlas_side_px = 1024;

 private:
  int cap_px(float cap_height) const;
  bool may_show(Vec2 low_px, Vec2 high_px) const;
  void add(Shape::Kind kind, const Box& pixels, Vec4 detail, Vec4 colour);

  GlyphAtlas atlas_{atlas_side_px, 1};
  std::vector<Shape> shapes_;
  Vec2 size_px_{1};
  float scale_ = 1;
  Box clip_px_;
  float clip_radius_px_ = 0;
  uint32_t edition_ = 0;
  OutlineFiller filler_;
};

}  // namespace lowbeam
