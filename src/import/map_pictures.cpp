#include "import/map_pictures.hpp"

#include <algorithm>
#include <format>

#include "import/brush.hpp"
#include "import/map_painting.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

void stroke(Bitmap& bitmap, std::vector<Vec2> points, float width, Ink ink) {
  points = evenly_spaced(points, 6);
  smooth(points, 200);
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 span = points[i] - points[i - 1];
    fill(bitmap, {points[i] - span / 2.0f, normalize(span), {0, length(span) / 2}}, colour_of(ink),
         width / 2);
  }
}

}  // namespace

Bitmap draw_template() {
  Bitmap map(Int2{1024}, colour_of(Ink::Country));
  const auto area = [&](Ink ink, Vec2 low, Vec2 high) {
    fill(map, {(low + high) / 2.0f, {0, 1}, (high - low) / 2.0f}, colour_of(ink));
  };
  area(Ink::Tenements, {200, 200}, {820, 380});
  area(Ink::Neon, {200, 380}, {440, 620});
  area(Ink::Downtown, {440, 380}, {640, 620});
  area(Ink::Industrial, {640, 380}, {820, 520});
  area(Ink::Harbour, {640, 520}, {820, 620});
  area(Ink::OldTown, {280, 620}, {720, 860});
  area(Ink::Park, {560, 220}, {630, 270});
  area(Ink::Water, {0, 620}, {1024, 690});
  area(Ink::Water, {820, 560}, {1024, 1024});
  stroke(map, {{210, 470}, {810, 470}}, 6, Ink::Avenue);
  stroke(map, {{290, 810}, {710, 810}}, 6, Ink::Avenue);
  stroke(map, {{340, 210}, {340, 850}}, 6, Ink::Avenue);
  stroke(map, {{520, 210}, {520, 850}}, 6, Ink::Avenue);
  stroke(map, {{520, 560}, {520, 750}}, 6, Ink::Tunnel);
  stroke(map, {{740, 210}, {740, 600}}, 6, Ink::Avenue);
  stroke(map, {{210, 560}, {430, 540}}, 5, Ink::Street);
  stroke(map, {{335, 330}, {745, 330}}, 7, Ink::Expressway);
  return map;
}

Bitmap draw_colour_key() {
  constexpr int row_px = 44;
  constexpr int cap_px = 16;
  Bitmap key({420, row_px * std::ssize(colour_key) + 16}, pixel_from_hex(0xe8e8e8));
  for (size_t i = 0; i < colour_key.size(); ++i) {
    const int middle = static_cast<int>(i) * row_px + row_px / 2 + 8;
    fill(key, {{56, middle}, {0, 1}, {40, 18}}, pixel_from_hex(colour_key[i].hex));
    const auto write = [&](int left, const std::string& text) {
      write_text(key, {left, middle + cap_px / 2}, text, cap_px, pixel_from_hex(0x202020));
    };
    write(116, std::string(colour_key[i].name));
    write(290, std::format("#{:06x}", colour_key[i].hex));
  }
  return key;
}

}  // namespace lowbeam
