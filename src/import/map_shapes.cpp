#include "import/map_shapes.hpp"

#include <algorithm>

namespace lowbeam {

// Each cell hands its nearest set cell on to its neighbours, in one sweep down and one up.
Grid<float> distances_to(const Mask& mask) {
  constexpr int far = 20'000;
  Grid<Int2> nearest =
      mask.transformed([&](Int2 cell) { return mask[cell] != 0 ? cell : Int2{-far}; });
  const auto squared = [](Int2 offset) { return offset.x * offset.x + offset.y * offset.y; };
  for (const int way : {1, -1}) {
    mask.for_each([&](Int2 counted) {
      const Int2 cell = way > 0 ? counted : mask.size - 1 - counted;
      if (mask[cell] != 0) return;
      for (const Int2 step : {Int2{-1, 0}, Int2{-1, -1}, Int2{0, -1}, Int2{1, -1}}) {
        const Int2 offered = nearest.nearest(cell + step * way);
        if (squared(offered - cell) < squared(nearest[cell] - cell)) nearest[cell] = offered;
      }
    });
  }
  return mask.transformed([&](Int2 cell) { return length(Vec2{nearest[cell] - cell}); });
}

Rings outlines_of(const Mask& mask) {
  const auto is_set = [&](Int2 cell) { return mask.holds(cell) && mask[cell] != 0; };
  Grid<uint8_t> walked_sides(mask.size);
  Rings rings;
  mask.for_each([&](Int2 cell) {
    if (mask[cell] == 0 || is_set(cell + four_ways[0]) || (walked_sides[cell] & 1) != 0) return;
    std::vector<Vec2>& ring = rings.emplace_back();
    for (int side = 0; (walked_sides[cell] >> side & 1) == 0;) {
      walked_sides[cell] |= 1 << side;
      const Int2 out = four_ways[side];
      const Int2 ahead = four_ways[(side + 1) % 4];
      const Vec2 middle = Vec2{cell} + 0.5f + Vec2{out} / 2.0f;
      ring.push_back(middle);
      if (!is_set(cell + ahead)) {
        if (!mask.holds(cell + out) && !mask.holds(cell + ahead)) {
          ring.push_back(middle + Vec2{ahead} / 2.0f);  // a corner of the map
        }
        side = (side + 1) % 4;
      } else if (is_set(cell + ahead + out)) {
        cell += ahead + out;
        side = (side + 3) % 4;
      } else {
        cell += ahead;
      }
    }
    ring.push_back(ring.front());
  });
  return rings;
}

// Douglas and Peucker's method.
void mark_needed(std::span<const Vec3> line, float tolerance, std::vector<bool>& kept) {
  for (size_t from = 0; from + 1 < line.size();) {
    size_t to = from + 1;
    while (!kept[to]) ++to;
    const Vec3 chord = line[to] - line[from];
    size_t worst = from;
    float worst_error = tolerance;
    for (size_t i = from + 1; i < to; ++i) {
      const float share =
          saturate(dot(line[i] - line[from], chord) / (length_squared(chord) + 1e-9f));
      const float error = distance(line[i], line[from] + chord * share);
      if (error <= worst_error) continue;
      worst = i;
      worst_error = error;
    }
    if (worst == from) from = to;
    kept[worst] = true;
  }
}

std::vector<Vec2> evenly_spaced(std::span<const Vec2> line, float step) {
  std::vector<float> along{0};
  for (size_t i = 1; i < line.size(); ++i) {
    along.push_back(along.back() + distance(line[i - 1], line[i]));
  }
  const int gaps = std::max(1, static_cast<int>(std::round(along.back() / step)));
  std::vector<Vec2> points{line.front()};
  size_t next = 1;
  for (int i = 1; i < gaps; ++i) {
    const float at = along.back() * ratio(i, gaps);
    while (along[next] < at) ++next;
    points.push_back(mix(line[next - 1], line[next], ramp(along[next - 1], along[next], at)));
  }
  points.push_back(line.back());
  return points;
}

void smooth(std::vector<Vec2>& line, int passes) {
  if (line.size() < 3) return;
  const bool closed = line.front() == line.back();
  for (int pass = 0; pass < passes; ++pass) {
    const std::vector<Vec2> before = line;
    for (size_t i = 1; i + 1 < line.size(); ++i) {
      line[i] = before[i] / 2.0f + (before[i - 1] + before[i + 1]) / 4.0f;
    }
    if (closed) {
      line.front() = line.back() = before[0] / 2.0f + (before[1] + before[line.size() - 2]) / 4.0f;
    }
  }
}

}  // namespace lowbeam
