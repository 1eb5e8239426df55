#include "import/heights/filters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

Grid<float> halved(const Grid<float>& heights) {
  Grid<float> half((heights.size + 1) / 2);
  half.for_each([&](Int2 at) {
    float sum = 0;
    int count = 0;
    for_each_cell(at * 2, glm::min(at * 2 + 1, heights.size - 1), [&](Int2 fine) {
      if (std::isnan(heights[fine])) return;
      sum += heights[fine];
      ++count;
    });
    half[at] = count == 0 ? NAN : ratio(sum, count);
  });
  return half;
}

void fill_from(const Grid<float>& half, Grid<float>& heights) {
  constexpr int relaxations = 6;
  std::vector<Int2> voids;
  heights.for_each([&](Int2 at) {
    if (std::isnan(heights[at])) voids.push_back(at);
  });
  for (const Int2 at : voids) heights[at] = half[at / 2];
  for (int pass = 0; pass < relaxations; ++pass) {
    for (const Int2 at : voids) {
      float sum = 0;
      for (const Int2 way : four_ways) sum += heights.nearest(at + way);
      heights[at] = sum / 4;
    }
  }
}

// A box blur from north to south, which narrows toward the edges so that a slope stays a slope.
void blur_columns(Grid<float>& heights, int radius, Grid<float>& spare) {
  const Int2 size = heights.size;
  std::vector<double> sums(size.x);
  const auto add_row = [&](int y, double sign) {
    const float* row = &heights[{0, y}];
    for (int x = 0; x < size.x; ++x) sums[x] += sign * row[x];
  };
  int from = 0;
  int to = 0;
  for (int y = 0; y < size.y; ++y) {
    const int reach = std::min({radius, y, size.y - 1 - y});
    while (to <= y + reach) add_row(to++, 1);
    while (from < y - reach) add_row(from++, -1);
    const double share = 1.0 / (to - from);
    float* row = &spare[{0, y}];
    for (int x = 0; x < size.x; ++x) row[x] = static_cast<float>(sums[x] * share);
  }
  std::swap(heights, spare);
}

// The same from west to east.
void blur_rows(Grid<float>& heights, int radius) {
  const int width = heights.size.x;
  std::vector<double> before(width + 1);
  for (int y = 0; y < heights.size.y; ++y) {
    float* row = &heights[{0, y}];
    for (int x = 0; x < width; ++x) before[x + 1] = before[x] + row[x];
    for (int x = 0; x < width; ++x) {
      const int reach = std::min({radius, x, width - 1 - x});
      row[x] = ratio(before[x + reach + 1] - before[x - reach], 2 * reach + 1);
    }
  }
}

// Catmull and Rom's.
Vec4 cubic_weights(float t) {
  return Vec4{((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t,
              (t - 1) * t * t} /
         2.0f;
}

// The samples of one axis that make a new one, with their weights.
struct Tap {
  int index;
  float weight;
};

std::vector<Tap> taps_at(float at, float step, int count) {
  at = std::clamp(at, 0.0f, static_cast<float>(count - 1));
  std::vector<Tap> taps;
  const auto add = [&](int index, float weight) {
    taps.push_back({std::clamp(index, 0, count - 1), weight});
  };
  if (step <= 1) {
    const Vec4 weights = cubic_weights(at - std::floor(at));
    for (int k = 0; k < 4; ++k) add(static_cast<int>(at) - 1 + k, weights[k]);
    return taps;
  }
  float total = 0;
  for (int i = static_cast<int>(std::ceil(at - step)); static_cast<float>(i) < at + step; ++i) {
    add(i, 1 - std::abs(static_cast<float>(i) - at) / step);
    total += taps.back().weight;
  }
  for (Tap& tap : taps) tap.weight /= total;
  return taps;
}

}  // namespace

Vec2 range_of(const Grid<float>& heights) {
  Vec2 range{INFINITY, -INFINITY};
  for (const float height : heights.cells) {
    range = {std::min(range.x, height), std::max(range.y, height)};
  }
  return range;
}

void void_specks(Grid<float>& heights, float level) {
  const auto count = static_cast<size_t>(std::ranges::count(heights.cells, level));
  if (count == 0 || count > heights.cells.size() / 20) return;
  const Mask marked = heights.transformed([&](Int2 at) -> uint8_t { return heights[at] == level; });
  const Vec2 range = range_of(heights);
  for_each_patch(marked, [&](std::span<const Int2> patch) {
    if (marked[patch.front()] == 0) return;
    // True low ground is reached by slopes like those that lie one sample further out.
    float least_drop = INFINITY;
    float outer_steps = 0;
    int sides = 0;
    for (const Int2 at : patch) {
      for (const Int2 way : four_ways) {
        const float rim = heights.nearest(at + way);
        const float beyond = heights.nearest(at + way * 2);
        if (rim == level || beyond == level || std::isnan(rim + beyond)) continue;
        least_drop = std::min(least_drop, std::abs(rim - level));
        outer_steps += std::abs(beyond - rim);
        ++sides;
      }
    }
    if (sides == 0 || least_drop < 4 * ratio(outer_steps, sides) + (range.y - range.x) / 25) return;
    for (const Int2 at : patch) heights[at] = NAN;
  });
}

// The grid is halved until it has no voids, and then each size is filled from the one below.
void fill_voids(Grid<float>& heights) {
  std::vector<Grid<float>> sizes;
  sizes.push_back(std::move(heights));
  while (std::ranges::any_of(sizes.back().cells, [](float height) { return std::isnan(height); })) {
    sizes.push_back(halved(sizes.back()));
  }
  for (size_t i = sizes.size() - 1; i > 0; --i) fill_from(sizes[i], sizes[i - 1]);
  heights = std::move(sizes.front());
}

float level_step(const Grid<float>& heights) {
  std::optional<int> first;
  int step = 0;
  for (const float height : heights.cells) {
    if (std::isnan(height)) continue;
    if (height != std::trunc(height)) return 0;
    const auto level = static_cast<int>(height);
    first = first.value_or(level);
    if (step != 1 && (step == 0 || (level - *first) % step != 0)) {
      step = std::gcd(step, level - *first);
    }
  }
  return static_cast<float>(step);
}

// A wide blur finds the slope of wide terraces, and narrower ones mend the creases that holding it
// to the file's levels leaves.
void smooth_terraces(Grid<float>& heights, float step) {
  const Grid<float> levels = heights;
  Grid<float> spare(heights.size);
  for (const int radius : {24, 12, 6, 3, 2, 1, 1}) {
    blur_rows(heights, radius);
    blur_columns(heights, radius, spare);
    for (size_t i = 0; i < levels.cells.size(); ++i) {
      heights.cells[i] =
          std::clamp(heights.cells[i], levels.cells[i] - step / 2, levels.cells[i] + step / 2);
    }
  }
}

float cubic_at(const Grid<float>& heights, Vec2 at) {
  at = glm::clamp(at, Vec2{0}, Vec2{heights.size - 1});
  const Int2 corner{at};
  const Vec4 across = cubic_weights(at.x - static_cast<float>(corner.x));
  const Vec4 down = cubic_weights(at.y - static_cast<float>(corner.y));
  float sum = 0;
  for_each_cell(Int2{0}, Int2{3},
                [&](Int2 k) { sum += heights.nearest(corner + k - 1) * across[k.x] * down[k.y]; });
  return sum;
}

Grid<float> resampled(const Grid<float>& heights, Int2 size, Vec2 first, Vec2 step) {
  std::vector<std::vector<Tap>> columns(size.x);
  for (int x = 0; x < size.x; ++x) {
    columns[x] = taps_at(first.x + static_cast<float>(x) * step.x, step.x, heights.size.x);
  }
  const int west = columns.front().front().index;
  const int east = columns.back().back().index;
  Grid<float> result(size);
  std::vector<float> row(heights.size.x);
  for (int y = 0; y < size.y; ++y) {
    std::ranges::fill(row, 0);
    for (const Tap tap :
         taps_at(first.y + static_cast<float>(y) * step.y, step.y, heights.size.y)) {
      const float* source = &heights[{0, tap.index}];
      for (int x = west; x <= east; ++x) row[x] += source[x] * tap.weight;
    }
    for (int x = 0; x < size.x; ++x) {
      for (const Tap tap : columns[x]) result[{x, y}] += row[tap.index] * tap.weight;
    }
  }
  return result;
}

float slope_at(const Grid<float>& heights, Int2 at, Vec2 cell_m) {
  const auto rise = [&](Int2 way) { return heights.nearest(at + way) - heights.nearest(at - way); };
  return length(Vec2{rise({1, 0}), rise({0, 1})} / (2.0f * cell_m));
}

float quantile(Int2 size, float share, const std::function<float(Int2)>& value_at) {
  const Int2 stride = size / 200 + 1;
  std::vector<float> values;
  for_each_cell(Int2{0}, (size - 1) / stride,
                [&](Int2 at) { values.push_back(value_at(at * stride)); });
  const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace lowbeam
