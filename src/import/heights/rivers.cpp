#include "import/heights/rivers.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <ranges>
#include <tuple>

#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

constexpr Int2 nowhere{-1};

struct Drain {
  Int2 into = nowhere;
  Int2 main_source = nowhere;  // the neighbour that brings it the most
  int catchment = 1;           // in cells
  float ponded_m = -1;         // how deep water must lie here to get out; negative until known
};

// Floods the land upward from its outlets, so that each cell drains to the one that reached it.
Grid<Drain> drain(const Grid<float>& heights_m, float water_m) {
  Grid<Drain> drains(heights_m.size);
  using Entry = std::tuple<float, float, int, int>;  // the flood's level, the ground's, and where
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rising;
  heights_m.for_each([&](Int2 at) {
    if (heights_m[at] >= water_m && heights_m.holds(at - 1) && heights_m.holds(at + 1)) return;
    drains[at].ponded_m = 0;
    rising.emplace(heights_m[at], heights_m[at], at.x, at.y);
  });
  std::vector<Int2> reached;
  while (!rising.empty()) {
    const float level_m = std::get<0>(rising.top());
    const Int2 at{std::get<2>(rising.top()), std::get<3>(rising.top())};
    rising.pop();
    for_each_cell(glm::max(at - 1, 0), glm::min(at + 1, drains.size - 1), [&](Int2 next) {
      if (drains[next].ponded_m >= 0) return;
      drains[next] = {.into = at, .ponded_m = std::max(0.0f, level_m - heights_m[next])};
      reached.push_back(next);
      rising.emplace(std::max(level_m, heights_m[next]), heights_m[next], next.x, next.y);
    });
  }
  for (const Int2 at : std::views::reverse(reached)) {
    Drain& below = drains[drains[at].into];
    below.catchment += drains[at].catchment;
    if (below.main_source == nowhere ||
        drains[at].catchment > drains[below.main_source].catchment) {
      below.main_source = at;
    }
  }
  return drains;
}

}  // namespace

std::vector<RiverSpec> find_rivers(const Tract& tract) {
  constexpr size_t most_rivers = 4;
  constexpr float deepest_cut_m = 10;
  constexpr float steepest_fall = 0.07f;
  constexpr size_t fall_cells = 4;
  const Vec2 size_m = tract.size_m();
  const float cell_m = std::max(std::sqrt(size_m.x * size_m.y) / 350, 20.0f);
  const Grid<float> heights_m = tract.with_cells_of(cell_m);
  const Grid<Drain> drains = drain(heights_m, tract.water_m);
  const auto cells = static_cast<int>(drains.cells.size());
  std::vector<Int2> mouths;
  drains.for_each([&](Int2 at) {
    if (drains[at].into == nowhere && drains[at].catchment > cells / 30) mouths.push_back(at);
  });
  std::ranges::stable_sort(mouths, std::greater{}, [&](Int2 at) { return drains[at].catchment; });

  std::vector<RiverSpec> rivers;
  for (const Int2 mouth : mouths | std::views::take(most_rivers)) {
    std::vector<Vec2> line;
    std::vector<float> beds_m;
    for (Int2 at = mouth; drains[at].catchment > std::max(cells / 200, 1);
         at = drains[at].main_source) {
      const float rise_m =
          line.size() < fall_cells ? 0 : heights_m[at] - beds_m[line.size() - fall_cells];
      if (drains[at].ponded_m > deepest_cut_m || rise_m > steepest_fall * fall_cells * cell_m)
        break;
      line.push_back(Vec2{at} * cell_m);
      beds_m.push_back(heights_m[at] + drains[at].ponded_m);
    }
    if (line.size() < 25 || beds_m.back() - beds_m.front() < 3) continue;
    std::ranges::reverse(line);
    smooth(line, 3);
    const float catchment_km =
        std::sqrt(static_cast<float>(drains[mouth].catchment)) * cell_m / 1000;
    rivers.push_back({evenly_spaced(line, 2 * cell_m), std::round(8 + 1.5f * catchment_km)});
  }
  return rivers;
}

}  // namespace lowbeam
