#include "import/brush.hpp"

#include "canvas/glyph_atlas.hpp"

namespace lowbeam {

void fill(Bitmap& bitmap, const Rectangle& shape, Pixel colour, float radius) {
  const Vec2 reach = Vec2{shape.reach({1, 0}), shape.reach({0, 1})} + radius + 1.0f;
  for_each_cell(cell_of(shape.centre - reach, 1), cell_of(shape.centre + reach, 1), [&](Int2 at) {
    blend(bitmap, at, colour, ramp(0.5f, -0.5f, shape.edge_distance(Vec2{at} + 0.5f) - radius));
  });
}

void write_text(Bitmap& bitmap, Int2 start, std::string_view text, int cap_px, Pixel colour) {
  constexpr int atlas_px = 256;
  GlyphAtlas atlas(atlas_px, 1);
  atlas.lay_out(text, cap_px, [&](const Box& pixels, const Box& uv) {
    for_each_cell(Int2{0}, Int2{pixels.size()} - 1, [&](Int2 at) {
      const Int2 texel = Int2{uv.low * float{atlas_px} + 0.5f} + at;
      blend(bitmap, start + Int2{pixels.low} + at, colour,
            ratio(atlas.pixels()[texel.y * atlas_px + texel.x], 255));
    });
  });
}

}  // namespace lowbeam
