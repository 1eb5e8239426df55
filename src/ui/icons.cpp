#include "ui/icons.hpp"

#include <charconv>
#include <ranges>
#include <vector>

namespace lowbeam {
namespace {

// On a grid of 24, in the order of Icon. Each stroke is a letter and its numbers: L is a line
// through points, P a closed one, F a filled one, and O a circle's centre and radius, with two
// clock hours if it is only an arc.
// clang-format off
constexpr auto drawings = std::to_array<std::string_view>({
    "",
    "F 8 5 19 12 8 19",
    "F 7 5 9 5 9 19 7 19|F 15 5 17 5 17 19 15 19",
    "F 11 7 11 17 3 12|F 20 7 20 17 12 12",
    "O 12 12 8 -2 6|O 12 12 8 -6 -4|L 4 3 4 9 10 9",
    "L 15 5 8 12 15 19",
    "L 9 5 16 12 9 19",
    "L 12 5 12 19|L 5 12 19 12",
    "L 5 12 19 12",
    "L 5 13 10 18 19 7",
    "F 6 12 18 12 18 20 6 20|O 12 8 4 -3 3|L 8 8 8 12|L 16 8 16 12",
    "L 5 3 5 22|L 5 4 20 4 16 9 20 14 5 14",
    "P 3 6 9 4 15 6 21 4 21 18 15 20 9 18 3 20|L 9 4 9 18|L 15 6 15 20",
    "O 12 9 7 -4 4|L 6 13 12 22 18 13|O 12 9 2",
    "L 4 16 1 16 1 12 5 11 8 6 15 6 19 11 23 12 23 16 20 16|L 10 16 14 16|O 7 17 3|O 17 17 3",
    "O 12 12 10|L 2 12 22 12|P 12 2 15 6 16 12 15 18 12 22 9 18 8 12 9 6",
    "O 12 15 6 -3 3|L 2 19 22 19|L 12 3 12 5|L 4 7 5 8|L 20 7 19 8|L 1 15 2 15|L 22 15 23 15",
    "P 2 7 7 7 9 4 15 4 17 7 22 7 22 20 2 20|O 12 13 4",
    "P 2 5 22 5 22 19 2 19|F 10 9 15 12 10 15",
    "P 4 20 5 15 16 4 20 8 9 19|L 13 7 17 11|L 14 21 21 21",
    "L 3 7 6 7|O 9 7 3|L 12 7 21 7|L 3 17 12 17|O 15 17 3|L 18 17 21 17",
    "O 12 13 8 1 6|O 12 13 8 -6 -1|L 12 3 12 12",
    "L 8 4 3 20|L 16 4 21 20|L 12 4 12 6|L 12 10 12 13|L 12 17 12 20",
    "L 4 15 4 20 20 20 20 15|L 12 15 12 4|L 7 9 12 4 17 9",
    "L 4 15 4 20 20 20 20 15|L 12 4 12 15|L 7 10 12 15 17 10",
    "P 2 12 6 8 12 6 18 8 22 12 18 16 12 18 6 16|O 12 12 2",
    "F 12 3 14 9 21 10 16 14 18 21 12 17 6 21 8 14 3 10 10 9",
    "P 12 3 14 9 21 10 16 14 18 21 12 17 6 21 8 14 3 10 10 9",
    "P 12 3 20 12 12 21 4 12|F 12 10 14 12 12 14 10 12",
    "P 5 4 14 4 14 21 5 21|L 5 11 14 11|L 14 14 17 14 17 19 20 19 20 9 17 6",
    "F 12 2 20 21 12 16 4 21",
    "O 12 14 8|L 12 10 12 14 15 15|L 9 2 15 2",
    "P 12 2 21 7 21 17 12 22 3 17 3 7|L 3 7 12 12 21 7|L 12 12 12 22",
    "O 12 7 4|O 12 22 8 -3 3",
    "L 4 21 9 17 9 13 6 10 6 6 10 3|L 13 21 18 17 18 13 15 10 15 6 19 3",
    "P 14 2 5 14 11 14 10 22 19 10 13 10",
    "O 12 12 7|O 12 12 1|L 12 1 12 5|L 12 19 12 23|L 1 12 5 12|L 19 12 23 12",
    "P 11 3 6 5 3 11 4 17 10 21 16 20 21 14 16 15 11 13 9 8",
    "O 7 12 5 -6 0|O 17 12 5 0 6|L 7 17 17 17|L 7 7 17 7|L 11 4 14 7 11 10",
    "P 12 2 20 5 20 13 17 18 12 22 7 18 4 13 4 5",
    "L 12 2 12 22|L 2 12 22 12|L 9 5 12 2 15 5|L 9 19 12 22 15 19|L 5 9 2 12 5 15|L 19 9 22 12 19 15",
    "P 1 19 9 5 14 14 17 10 23 19",
    "L 2 8 5 6 9 6 15 9 19 9 22 7|L 2 13 5 11 9 11 15 14 19 14 22 12|L 2 18 5 16 9 16 15 19 19 19 22 17",
    "L 2 12 12 3 22 12|L 5 10 5 21 19 21 19 10|L 10 21 10 15 14 15 14 21",
    "L 4 7 20 7|L 9 7 9 3 15 3 15 7|L 6 7 7 21 17 21 18 7|L 10 11 10 17|L 14 11 14 17",
    "L 4 6 20 6|L 4 12 20 12|L 4 18 20 18",
    "L 9 4 4 9 9 14|L 4 9 14 9|O 14 15 6 0 6|L 14 21 9 21",
    "L 15 4 20 9 15 14|L 20 9 10 9|O 10 15 6 -6 0|L 10 21 15 21",
    "L 4 13 4 17 20 17 20 13"});
// clang-format on
static_assert(drawings.size() == static_cast<size_t>(Icon::Space) + 1);

struct Stroke {
  char letter = 'L';
  std::array<int, 20> values{};
  size_t count = 0;
};

Stroke read_stroke(std::string_view text) {
  Stroke stroke{text[0]};
  const char* end = text.data() + text.size();
  for (const char* next = text.data() + 1; next != end;) {
    next = std::from_chars(next + 1, end, stroke.values[stroke.count++]).ptr;
  }
  return stroke;
}

std::span<const Stroke> strokes_of(Icon icon) {
  static const auto all = [] {
    std::array<std::vector<Stroke>, drawings.size()> read;
    for (size_t i = 0; i < drawings.size(); ++i) {
      for (const auto part : std::views::split(drawings[i], '|')) {
        read[i].push_back(read_stroke({part.begin(), part.end()}));
      }
    }
    return read;
  }();
  return all[static_cast<size_t>(icon)];
}

}  // namespace

void draw_icon(Canvas& canvas, Icon icon, Vec2 centre, float size, Vec3 colour, Vec2 turn) {
  constexpr float rad_per_hour = pi / 6;
  const float unit = size / 24;
  const float width = std::max(1.2f, 1.8f * unit);
  const Vec4 solid{colour, 1};
  for (const auto& [letter, values, count] : strokes_of(icon)) {
    std::array<Vec2, 10> corners{};
    for (size_t i = 0; i < count / 2; ++i) {
      const Vec2 local = (Vec2{values[2 * i], values[2 * i + 1]} - 12.0f) * unit;
      corners[i] = centre + turn * local.x + Vec2{-turn.y, turn.x} * local.y;
    }
    const std::span points = std::span(corners).first(count / 2);
    if (letter == 'O') {
      const Vec2 hours = count > 3 ? Vec2{values[3], values[4]} : Vec2{-6, 6};
      canvas.arc(points[0], static_cast<float>(values[2]) * unit, width, hours.x * rad_per_hour,
                 hours.y * rad_per_hour, solid);
      continue;
    }
    if (letter == 'F') canvas.polygon(points, solid);
    canvas.polyline(points, width, solid, letter != 'L');
  }
}

}  // namespace lowbeam
