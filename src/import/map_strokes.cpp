#include "import/map_strokes.hpp"

#include <algorithm>

#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

// Lengths here are in cells.
constexpr float stride = 2;
constexpr float widest = 24;
constexpr int widest_gap = 2;  // where two inks meet, their blend may be taken for the land's
constexpr size_t shortest_strides = 10;

// Follows a stroke as a pen would: always the way that it can see furthest along.
class Tracer {
 public:
  Tracer(const Painting& painting, Ink ink)
      : inks_(&painting.inks),
        own_(inks_->transformed([&](Int2 cell) -> uint8_t {
          return (*inks_)[cell] == ink || (ink == Ink::Avenue && (*inks_)[cell] == Ink::Tunnel);
        })),
        traced_(inks_->size) {}

  std::vector<std::vector<Vec2>> trace_all() {
    if (std::ranges::count(own_.cells, 1) == 0) return {};
    const Grid<float> depth =
        distances_to(own_.transformed([&](Int2 cell) -> uint8_t { return 1 - own_[cell]; }));
    std::vector<std::vector<Vec2>> strokes;
    own_.for_each([&](Int2 cell) {
      const auto is_deeper = [&](Int2 step) { return depth.nearest(cell + step) > depth[cell]; };
      if (own_[cell] == 0 || traced_[cell] != 0 || depth[cell] > widest / 2 ||
          std::ranges::any_of(four_ways, is_deeper)) {
        return;
      }
      half_width_ = std::max(depth[cell], 1.5f);
      std::vector<Vec2> stroke = trace_from(Vec2{cell} + 0.5f);
      if (stroke.size() < shortest_strides) {
        cover(Vec2{cell} + 0.5f, half_width_);
        return;
      }
      for (const Vec2 point : stroke) cover(point, half_width_ + 2);
      strokes.push_back(std::move(stroke));
    });
    return strokes;
  }

 private:
  // How far the ink goes on, under any other road that is painted across it.
  float run(Vec2 from, Vec2 direction, float limit) const {
    float reached = 0;
    int gap = 0;
    for (int i = 1; ratio(i, 2) <= limit; ++i) {
      const Int2 cell = cell_of(from + direction * ratio(i, 2), 1);
      if (!own_.holds(cell)) break;
      if (!is_road((*inks_)[cell]) && ++gap > 2 * widest_gap) break;
      if (own_[cell] != 0) reached = ratio(i, 2);
    }
    return reached;
  }

  float sight() const { return 14 + 3 * half_width_; }

  // The mean of the headings within a fan that see about furthest.
  Vec2 best_heading(Vec2 from, Vec2 heading) const {
    constexpr int fan = 9;
    std::array<Vec2, 2 * fan + 1> views{};
    float furthest = 0;
    for (int i = -fan; i <= fan; ++i) {
      const Vec2 direction = normalize(heading + left_of(heading) * ratio(i, 14));
      const float reach = run(from, direction, sight());
      views[i + fan] = direction * reach;
      furthest = std::max(furthest, reach);
    }
    Vec2 sum{0};
    for (const Vec2 view : views) {
      if (length(view) > furthest * 0.9f) sum += view;
    }
    return furthest < stride ? Vec2{0} : normalize(sum);
  }

  Vec2 centred(Vec2 point, Vec2 heading) const {
    const Vec2 left = left_of(heading);
    const Vec2 runs{run(point, left, widest), run(point, -left, widest)};
    const bool plain =
        own_.nearest(cell_of(point, 1)) != 0 && runs.x + runs.y < 2 * half_width_ + 2.5f;
    return plain ? point + left * ((runs.x - runs.y) / 3) : point;
  }

  // Stops where the ink does, where it has joined a stroke already traced, or where it meets
  // itself.
  void follow(std::vector<Vec2>& line, Vec2 heading) const {
    const auto crossing_strides = static_cast<size_t>(sight() / stride);
    size_t shared = 0;
    while (shared <= crossing_strides) {
      const Vec2 ahead = best_heading(line.back(), heading);
      if (ahead == Vec2{0} || run(line.back(), ahead, sight()) < half_width_ + stride) return;
      heading = normalize(heading + ahead);
      const Vec2 next = centred(line.back() + heading * stride, heading);
      for (size_t i = 0; i + 2 * shortest_strides < line.size(); ++i) {
        if (distance(line[i], next) > stride * 1.5f) continue;
        if (i == 0) line.push_back(line.front());
        return;
      }
      line.push_back(next);
      shared = traced_.nearest(cell_of(next, 1)) != 0 ? shared + 1 : 0;
    }
    line.resize(line.size() - shared + 1);
  }

  std::vector<Vec2> trace_from(Vec2 start) const {
    constexpr int headings = 36;
    Vec2 heading{0, 1};
    float longest = 0;
    for (int i = 0; i < headings; ++i) {
      const Vec2 direction = direction_of(pi * ratio(i, headings));
      const float span = run(start, direction, 2 * sight()) + run(start, -direction, 2 * sight());
      if (span <= longest) continue;
      longest = span;
      heading = direction;
    }
    std::vector<Vec2> line{centred(start, heading)};
    follow(line, heading);
    if (line.size() > 1 && line.front() == line.back()) return line;
    std::ranges::reverse(line);
    follow(line, -heading);
    return line;
  }

  void cover(Vec2 point, float radius) {
    for_each_cell(cell_of(point - radius, 1), cell_of(point + radius, 1), [&](Int2 cell) {
      if (traced_.holds(cell) && distance(Vec2{cell} + 0.5f, point) <= radius) traced_[cell] = 1;
    });
  }

  const Grid<Ink>* inks_;
  Mask own_;
  Mask traced_;
  float half_width_ = 0;
};

}  // namespace

std::vector<std::vector<Vec2>> trace_strokes(const Painting& painting, Ink ink) {
  std::vector<std::vector<Vec2>> strokes = Tracer(painting, ink).trace_all();
  for (std::vector<Vec2>& stroke : strokes) {
    for (Vec2& point : stroke) point = painting.to_map(point);
    smooth(stroke, ink == Ink::Expressway ? 120 : 50);
  }
  std::ranges::stable_sort(strokes, std::greater{}, &std::vector<Vec2>::size);
  return strokes;
}

}  // namespace lowbeam
