#include "world/land.hpp"

#include "core/noise.hpp"
#include "world/cells.hpp"
#include "world/island.hpp"

namespace lowbeam {
namespace {

constexpr float levelling_m = 110;  // from a plot's level ground to untouched hills

// The land does not depend on the world's seed: its roads were drawn for these hills.
float relief_height(const std::vector<Relief>& reliefs, uint32_t stream, Vec2 point) {
  float height_m = 0;
  for (const Relief& relief : reliefs) {
    height_m += relief.height_m * noise(scramble(++stream), point / relief.wavelength_m + 0.37f);
  }
  return height_m;
}

}  // namespace

Land::Land(const WorldFile& file, std::span<const Plot> plots)
    : spec_(file.land),
      bounds_{.half_m = file.size_m / 2.0f},
      keep_elsewhere_(file.woods.keep_elsewhere) {
  for (const Plot& plot : plots) {
    if (plot.level_radius_m == 0) continue;
    terraces_.push_back({plot.centre, plot.level_radius_m, natural_height(plot.centre)});
  }
  waters_ = Waters(file.water, file.size_m, [this](Vec2 point) { return levelled_height(point); });
  std::vector<MapBox> boxes;
  for (const WoodsPatch& patch : file.woods.patches) {
    patches_.push_back({Region(patch.outline, file.size_m), patch.keep});
    boxes.push_back(box_round(patch.outline, far_from_edge_m));
  }
  patch_index_ = CellIndex(boxes, 128);
  patch_index_.refuse_heaps("woods.patches");
}

void Land::settle_to(const RoadGraph& roads) {
  constexpr float cell_m = 16;
  constexpr float reach_m = 70;
  constexpr float stubbornness = 0.1f;  // the land's own weight, against about 4 on a street
  constexpr size_t stride = 3;
  const Int2 half = cell_of(bounds_.half_m + reach_m, cell_m) + 2;
  HeightGrid settling({.size = half * 2 + 1, .corner_m = Vec2{-half} * cell_m, .cell_m{cell_m}});
  const Int2 size = settling.frame().size;
  std::vector<Vec2> sums(static_cast<size_t>(size.x) * size.y);  // of weighted misses, and weights
  for (size_t i = 0; i < roads.samples().size(); i += stride) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.passage != Passage{} || sample.level != Level::Ground) continue;
    const LandPoint land = at(sample.position, 0);
    if (land.water_edge_m < far_from_edge_m || land.height_m < land.water_m) continue;
    const Vec2 place = sample.position - settling.frame().corner_m;
    for_each_cell(
        glm::max(cell_of(place - reach_m, cell_m) + 1, 0),
        glm::min(cell_of(place + reach_m, cell_m), size - 1), [&](Int2 node) {
          const float squared = length_squared(Vec2{node} * cell_m - place) / square(reach_m);
          const float weight = square(std::max(1 - squared, 0.0f)) / (1 + 30 * squared);
          sums[node.y * size.x + node.x] += Vec2{sample.height_m - land.height_m, 1} * weight;
        });
  }
  for_each_cell(Int2{0}, size - 1, [&](Int2 node) {
    const Vec2 sum = sums[node.y * size.x + node.x];
    if (sum.y == 0) return;
    // No dry land sinks.
    const LandPoint land = at(settling.position_of(node), 0);
    const float least_m = std::min(land.water_m + 1.5f - land.height_m, 0.0f);
    settling.set_height(node, std::max(sum.x / (sum.y + stubbornness), least_m));
  });
  settling_ = std::move(settling);
}

float Land::natural_height(Vec2 point) const {
  float height_m = relief_height(spec_.hills, 0, point);
  if (!spec_.heights.empty()) height_m += spec_.heights.height_m(point);
  if (!spec_.sculpt.empty()) height_m += spec_.sculpt.height_within_m(point);
  if (spec_.island.is_set()) height_m += spec_.island->heights.height_within_m(point);
  return height_m;
}

// A plot's weight grows without bound toward its level ground, so that neighbouring plots each stay
// level.
float Land::levelled_height(Vec2 point) const {
  float sum_m = natural_height(point);
  float total_weight = 1;
  for (const Terrace& terrace : terraces_) {
    if (length_squared(point - terrace.centre) > square(terrace.radius_m + levelling_m)) continue;
    const float share = ease(levelling_m, 0, distance(point, terrace.centre) - terrace.radius_m);
    const float weight = share / (1.0001f - share);
    sum_m += terrace.height_m * weight;
    total_weight += weight;
  }
  return sum_m / total_weight;
}

// Folding the noise about zero makes ridges, and keeps it all above the hills.
float Land::mountain_height(Vec2 point) const {
  constexpr float foothills_m = 1700;
  if (spec_.mountains.empty()) return 0;
  const float rise = ease(80, foothills_m, bounds_.edge_distance(point));
  if (rise == 0) return 0;
  float height_m = 0;
  uint32_t stream = 200;
  for (const Relief& relief : spec_.mountains) {
    const float fold =
        std::sqrt(square(noise(scramble(++stream), point / relief.wavelength_m)) + 0.004f);
    height_m += relief.height_m * (1 - fold);
  }
  return height_m * rise;
}

LandPoint Land::at(Vec2 point, float bumps) const {
  float height_m = levelled_height(point);
  if (!settling_.empty()) height_m += settling_.height_within_m(point);
  if (bumps > 0) {
    // Beaches are smooth, and no bump makes a pond.
    height_m += relief_height(spec_.bumps, 100, point) * bumps *
                ease(1, 9, std::abs(height_m - waters_.sea_level_m()));
  }
  return waters_.shape(point, height_m + mountain_height(point));
}

float Land::woods_share(Vec2 point) const {
  constexpr float fringe_m = 5;
  float share = keep_elsewhere_;
  for (const uint32_t i : patch_index_.near(point)) {
    const Patch& patch = patches_[i];
    share = mix(share, patch.keep, ease(fringe_m, -fringe_m, patch.region.edge_distance(point)));
  }
  return share;
}

}  // namespace lowbeam
