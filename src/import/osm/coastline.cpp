#include <algorithm>
#include <array>

#include "import/osm/outlines.hpp"

namespace lowbeam::osm {
namespace {

// Clockwise from the north-west, seen from above, which keeps the map on the right.
constexpr std::array<Vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr size_t most_loose_ends = 2000;

Vec2 nearest_on_border(Vec2 point, Vec2 half_m) {
  const Vec2 room_m = half_m - glm::abs(point);
  const int axis = room_m.x < room_m.y ? 0 : 1;
  point[axis] = std::copysign(half_m[axis], point[axis]);
  return point;
}

// How far round the border a point of it is, in sides.
float place_on_border(Vec2 point, Vec2 half_m) {
  const Vec2 at = point / half_m;
  if (std::abs(at.y) >= std::abs(at.x)) return at.y < 0 ? (1 + at.x) / 2 : 2 + (1 - at.x) / 2;
  return at.x > 0 ? 1 + (1 + at.y) / 2 : 3 + (1 - at.y) / 2;
}

// Where a way is missing from the file, the shore goes straight to where it starts again.
void bridge_gaps(Lines& coast, Vec2 half_m) {
  std::vector<Line>& lines = coast.open;
  const auto to_border_m = [&](Vec2 point) {
    return distance(point, nearest_on_border(point, half_m));
  };
  for (size_t i = 0; i < lines.size() && lines.size() < most_loose_ends;) {
    const Vec2 end = lines[i].back();
    const auto gap_to = [&](const Line& line) { return distance(end, line.front()); };
    const auto next = std::ranges::min_element(lines, {}, gap_to);
    const bool is_itself = &*next == &lines[i];
    const float longest_m = is_itself ? std::sqrt(std::abs(area_m2(*next))) / 3 : INFINITY;
    if (gap_to(*next) >= std::min({to_border_m(end), to_border_m(next->front()), longest_m})) {
      ++i;
      continue;
    }
    if (is_itself) {
      coast.closed.push_back(*next);
    } else {
      lines[i].insert(lines[i].end(), next->begin(), next->end());
    }
    if (&*next < &lines[i]) --i;
    lines.erase(next);
  }
}

// From each line's end, along the border to the next line's start.
Rings close_along_border(const std::vector<Line>& lines, Vec2 half_m) {
  std::vector<std::pair<float, size_t>> starts;
  starts.reserve(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    starts.emplace_back(place_on_border(lines[i].front(), half_m), i);
  }
  std::ranges::sort(starts);
  Rings rings;
  std::vector<bool> taken(lines.size());
  for (size_t first = 0; first < lines.size(); ++first) {
    if (!taken[first]) rings.emplace_back();
    for (size_t i = first; !taken[i];) {
      taken[i] = true;
      rings.back().insert(rings.back().end(), lines[i].begin(), lines[i].end());
      const float from = place_on_border(lines[i].back(), half_m);
      const auto next = std::ranges::lower_bound(starts, std::pair{from, size_t{0}});
      const float to = next == starts.end() ? starts[0].first + 4 : next->first;
      for (int corner = static_cast<int>(from) + 1; static_cast<float>(corner) <= to; ++corner) {
        rings.back().push_back(corners[corner % corners.size()] * half_m);
      }
      i = (next == starts.end() ? starts[0] : *next).second;
    }
  }
  return rings;
}

}  // namespace

Rings sea_of(Lines coast, Vec2 half_m) {
  std::vector<Line> within;
  for (const Line& line : coast.open) {
    for (Line& piece : clipped(line, half_m)) within.push_back(std::move(piece));
  }
  coast.open = std::move(within);
  bridge_gaps(coast, half_m);
  for (Line& line : coast.open) {
    line.insert(line.begin(), nearest_on_border(line.front(), half_m));
    line.push_back(nearest_on_border(line.back(), half_m));
  }
  Rings sea = close_along_border(coast.open, half_m);
  const Rings islands = clipped(coast.closed, half_m);
  const auto size_m2 = [](const Line& ring) { return std::abs(area_m2(ring)); };
  if (sea.empty() && !islands.empty() && area_m2(std::ranges::max(islands, {}, size_m2)) > 0) {
    sea.emplace_back();
    for (const Vec2 corner : corners) sea.back().push_back(corner * half_m);
  }
  sea.insert(sea.end(), islands.begin(), islands.end());
  return sea;
}

}  // namespace lowbeam::osm
