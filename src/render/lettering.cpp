#include "render/lettering.hpp"

#include "render/city/sign_glyphs.hpp"

namespace lowbeam {

Mesh Signwriter::write(std::span<const Sign> signs, Vec3 origin) {
  constexpr int cap_px = 48;
  constexpr float cap_share = 0.72f;  // of the sign's height
  Mesh mesh;
  for (const Sign& sign : signs) {
    const Vec2 text_px{atlas_.width_px(sign.text, cap_px), cap_px};
    const float metres_per_px =
        2 * std::min(sign.half_m.x / text_px.x, sign.half_m.y * cap_share / text_px.y);
    Skin skin = skin_of(Finish::Glow, sign.colour, sign.glow);
    skin.wakes_at = to_byte(sign.wakes_at);
    atlas_.lay_out(sign.text, cap_px, [&](const Box& pixels, const Box& uv) {
      add_grid(mesh, 1, 1, [&](int column, int row) {
        const Vec2 corner{column, 1 - row};
        const Vec2 at_m =
            (mix(pixels.low, pixels.high, corner) * Vec2{1, -1} - text_px / 2.0f) * metres_per_px;
        return Vertex{sign.pose.to_world(Vec3{at_m, 0}) - origin, sign.pose.forward(),
                      mix(uv.low, uv.high, corner), skin};
      });
    });
  }
  return mesh;
}

Picture Signwriter::picture() const {
  Picture picture{atlas_.side_px(), 1};
  std::ranges::copy(atlas_.pixels(), picture.bytes.begin());
  if (has_city_) paint_sign_glyphs(picture);
  return picture;
}

}  // namespace lowbeam
