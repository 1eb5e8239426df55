#include <algorithm>
#include <array>
#include <cmath>

#include "import/heights/filters.hpp"
#include "import/heights/loop_road.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

constexpr float largest_radius_m = 2500;

// How good each place would be to drive past, from 0 to about 2.
struct Appeal {
  Grid<float> values;
  float cell_m;
};

Appeal appeal_of(const Tract& tract) {
  constexpr float shore_view_m = 350;
  const Vec2 size_m = tract.size_m();
  const float shorter_m = std::min(size_m.x, size_m.y);
  const float cell_m =
      std::max(std::min(shorter_m / 48, 120.0f), std::max(size_m.x, size_m.y) / 700);
  const Grid<float> heights = tract.with_cells_of(cell_m);
  const Grid<float> to_water = distances_to(
      heights.transformed([&](Int2 at) -> uint8_t { return heights[at] < tract.water_m; }));
  return {heights.transformed([&](Int2 at) {
            if (heights[at] < tract.water_m + 1) return 0.0f;
            const float slope = slope_at(heights, at, Vec2{cell_m});
            const float shore = ramp(shore_view_m + cell_m, cell_m, to_water[at] * cell_m);
            return ease(0.5f, 0.17f, slope) * (0.5f + 0.6f * ease(0.02f, 0.12f, slope) + shore);
          }),
          cell_m};
}

// A loop has to get all the way round, so its worst direction counts for as much as the mean.
float promise_of(const Appeal& appeal, const LoopSite& site) {
  constexpr int directions = 16;
  constexpr int rings = 6;
  float worst = INFINITY;
  float sum = 0;
  for (int i = 0; i < directions; ++i) {
    const Vec2 reach = direction_of(2 * pi * ratio(i, directions)) * site.radii_m;
    std::array<float, rings> along{};
    for (int ring = 0; ring < rings; ++ring) {
      const Vec2 place = site.centre + reach * mix(0.4f, 0.95f, ratio(ring, rings - 1));
      along[ring] = appeal.values.nearest(Int2{place / appeal.cell_m + 0.5f});
    }
    std::ranges::sort(along, std::greater{});
    const float best = (along[0] + along[1] + along[2]) / 3;
    worst = std::min({worst, best, 0.8f});
    sum += best;
  }
  return (worst + 0.02f) * sum;
}

}  // namespace

std::vector<LoopSite> find_loop_sites(const Tract& tract) {
  const Appeal appeal = appeal_of(tract);
  const Vec2 half_m = tract.size_m() / 2.0f;
  const Vec2 widest_m = glm::min(half_m * 0.92f, largest_radius_m);
  std::vector<std::pair<float, LoopSite>> found;
  for (const float share : {1.0f, 0.7f, 0.45f, 0.28f, 0.16f, 0.08f}) {
    const Vec2 radii_m = glm::min(widest_m, std::max(widest_m.x, widest_m.y) * share);
    const float lesser_m = std::min(radii_m.x, radii_m.y);
    if (lesser_m < least_searched_radius_m && !found.empty()) break;
    const float step_m = std::max(lesser_m / 4, std::max(half_m.x, half_m.y) / 40);
    const Int2 steps{(half_m * 0.95f - radii_m) / step_m};
    std::pair<float, LoopSite> best{-1, {}};
    for_each_cell(-steps, steps, [&](Int2 at) {
      const LoopSite site{half_m + Vec2{at} * step_m, radii_m};
      const float promise = promise_of(appeal, site) * share;
      if (promise > best.first) best = {promise, site};
    });
    found.push_back(best);
  }
  std::ranges::stable_sort(found, std::greater{}, &std::pair<float, LoopSite>::first);
  std::vector<LoopSite> sites;
  sites.reserve(found.size());
  for (const auto& each : found) sites.push_back(each.second);
  return sites;
}

}  // namespace lowbeam
