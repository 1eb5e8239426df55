#include "import/heights/countryside.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/noise.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

std::vector<Vec2> thinned(std::vector<Vec2> ring, float tolerance) {
  smooth(ring, 2);
  std::vector<Vec3> line(ring.size());
  std::ranges::transform(ring, line.begin(), [](Vec2 point) { return at_height(point, 0); });
  std::vector<bool> kept(ring.size());
  kept.front() = kept[kept.size() / 2] = kept.back() = true;
  mark_needed(line, tolerance, kept);
  std::vector<Vec2> points;
  for (size_t i = 0; i + 1 < ring.size(); ++i) {
    if (kept[i]) points.push_back(ring[i]);
  }
  return points;
}

// How far the ground round a point of the loop is from level. Infinite where it will not do.
float unevenness_m(const Tract& tract, std::span<const Vec2> loop, size_t index, float reach_m) {
  const Vec2 here = loop[index];
  const auto span = static_cast<size_t>(reach_m / distance(loop[0], loop[1])) + 1;
  if (index < 2 * span || index + 2 * span >= loop.size()) return INFINITY;
  if (dot(normalize(here - loop[index - span]), normalize(loop[index + span] - here)) < 0.93f) {
    return INFINITY;
  }
  const auto is_near = [&](Vec2 point) { return distance(point, here) < reach_m + 60; };
  if (std::ranges::any_of(loop.first(index - 2 * span), is_near) ||
      std::ranges::any_of(loop.subspan(index + 2 * span + 1), is_near)) {
    return INFINITY;
  }
  Vec2 range_m{INFINITY, -INFINITY};
  for_each_cell(Int2{-2}, Int2{2}, [&](Int2 at) {
    const float height_m = tract.height_at(here + Vec2{at} * reach_m * 0.4f);
    range_m = {std::min(range_m.x, height_m), std::max(range_m.y, height_m)};
  });
  const auto floods_it = [&](const RiverSpec& river) {
    return std::ranges::any_of(river.points, is_near);
  };
  if (range_m.x < tract.water_m + 2 || std::ranges::any_of(tract.rivers, floods_it)) {
    return INFINITY;
  }
  return range_m.y - range_m.x;
}

}  // namespace

WoodsSpec plant_woods(const Tract& tract, std::span<const Vec2> loop) {
  constexpr float tree_line_m = 2000;
  constexpr size_t most_woods = 600;
  const Vec2 size_m = tract.size_m();
  const float cell_m = std::max(std::sqrt(size_m.x * size_m.y) / 200, 25.0f);
  const Grid<float> heights_m = tract.with_cells_of(cell_m);
  const float wood_m = std::max(6 * cell_m, std::min(loop_length_m(loop) / 14, 600.0f));
  const Grid<float> liking = heights_m.transformed([&](Int2 at) {
    const Vec2 place = Vec2{at} * cell_m / wood_m;
    return noise(11, place) + 0.4f * noise(12, place * 2.3f) +
           0.6f * ease(0.05f, 0.3f, slope_at(heights_m, at, Vec2{cell_m}));
  });
  const float enough = quantile(liking.size, 0.58f, [&](Int2 at) { return liking[at]; });
  Rings rings = outlines_of(heights_m.transformed([&](Int2 at) -> uint8_t {
    return liking[at] > enough && heights_m[at] > tract.water_m && heights_m[at] < tree_line_m;
  }));
  std::ranges::stable_sort(rings, std::greater{}, &std::vector<Vec2>::size);
  WoodsPatch woods;
  for (std::vector<Vec2>& ring : rings) {
    if (ring.size() < 10 || woods.outline.size() == most_woods) break;
    for (Vec2& point : ring) point = glm::clamp((point - 0.5f) * cell_m, Vec2{0}, size_m);
    std::vector<Vec2> outline = thinned(ring, cell_m / 4);
    if (outline.size() >= 3) woods.outline.push_back(std::move(outline));
  }
  WoodsSpec spec{.bands = {{40, 0.9f}},
                 .keep_beyond = 0.6f,
                 .boulders_per_hectare = 4,
                 .keep_elsewhere = 0.02f};
  if (!woods.outline.empty()) spec.patches.push_back(std::move(woods));
  return spec;
}

Settlements settle_beside(const Tract& tract, const PlannedRoads& roads) {
  constexpr float reach_m = 70;
  const std::vector<Vec2>& loop = roads.loop;
  const float length_m = loop_length_m(loop);
  const float gap_m = length_m / static_cast<float>(loop.size());
  std::vector<float> uneven_m(loop.size());
  for (size_t i = 0; i < loop.size(); ++i) {
    const auto is_near = [&](Vec2 point) { return distance(point, loop[i]) < 2 * reach_m; };
    uneven_m[i] = std::ranges::any_of(roads.across, is_near)
                      ? INFINITY
                      : unevenness_m(tract, loop, i, reach_m);
  }
  const auto take_best = [&](float steepest) -> std::optional<size_t> {
    const auto best = static_cast<size_t>(std::ranges::min_element(uneven_m) - uneven_m.begin());
    if (uneven_m[best] > 2 * reach_m * steepest) return std::nullopt;
    for (size_t i = 0; i < loop.size(); ++i) {
      if (distance(loop[i], loop[best]) < std::max(length_m / 11, 400.0f)) uneven_m[i] = INFINITY;
    }
    return best;
  };
  Settlements made;
  const auto found = [&](VillageKind kind, float radius_m) {
    const std::optional<size_t> point = take_best(0.28f);
    if (!point) return;
    if (made.villages.empty()) {
      made.start_m = std::round(std::max(0.0f, gap_m * static_cast<float>(*point) - radius_m - 40));
    }
    made.villages.push_back({kind, loop[*point], radius_m});
  };
  found(VillageKind::Village, 190);
  if (const std::optional<size_t> point = take_best(0.08f)) {
    made.station = {.name = "LOOKOUT",
                    .place = {0, std::round(gap_m * static_cast<float>(*point))}};
  }
  found(VillageKind::Farms, 380);
  found(VillageKind::Village, 130);
  found(VillageKind::Farms, 300);
  return made;
}

}  // namespace lowbeam
