#include "world/island.hpp"

#include <utility>

#include "core/noise.hpp"
#include "world/cell_index.hpp"
#include "world/cells.hpp"
#include "world/curves.hpp"
#include "world/region.hpp"

namespace lowbeam {
namespace {

constexpr float open_sea_m = -24;
constexpr float shelf_m = 260;  // from the shore to the open sea
constexpr int nodes_across = 420;
constexpr int fine_per_coarse = 4;

// What varies slowly, and so is worked out on a coarser grid.
struct Outline {
  float inland_m = 0;  // from the shore; negative at sea
  float cliff_m = 0;
  float ridges_m = 0;
};

void measure_shores(const Shores& shores, Vec2 point, Outline& outline) {
  float least = INFINITY;
  float total_weight = 0;
  bool inside = false;
  for (const std::vector<Vec3>& shore : shores) {
    Vec3 from = shore.back();
    for (const Vec3 to : shore) {
      const float squared = length_squared(offset_from_segment(point, Vec2{from}, Vec2{to}));
      least = std::min(least, squared);
      const float weight = square(1e4f / (squared + 900));
      outline.cliff_m += (from.z + to.z) / 2 * weight;
      total_weight += weight;
      if ((from.y < point.y) != (to.y < point.y) &&
          point.x < mix(from.x, to.x, ramp(from.y, to.y, point.y))) {
        inside = !inside;
      }
      from = to;
    }
  }
  outline.cliff_m /= total_weight;
  outline.inland_m = std::sqrt(least) * (inside ? 1.0f : -1.0f);
}

// Rounded at the crest, and hollow toward the foot.
float ridge_height(const Ridge& ridge, Vec2 point) {
  float height_m = 0;
  for (size_t i = ridge.crest.size() > 1 ? 1 : 0; i < ridge.crest.size(); ++i) {
    const Vec3 from = ridge.crest[i == 0 ? 0 : i - 1];
    const Vec3 span = ridge.crest[i] - from;
    const float share =
        saturate(dot(point - Vec2{from}, Vec2{span}) / std::max(length_squared(Vec2{span}), 1.0f));
    const Vec3 top = from + span * share;
    const float out = length_squared(point - Vec2{top}) / square(ridge.reach_m);
    if (out >= 1) continue;
    const float fall = saturate(1.1f - std::sqrt(out * 1.2f + 0.01f));
    height_m = std::max(height_m, top.z * fall * fall * (2 - fall));
  }
  return height_m;
}

Outline outline_at(const Shores& shores, std::span<const Ridge> ridges, Vec2 point) {
  // Nothing in nature follows a drawn line.
  const Vec2 astray{noise(1, point / 150.0f), noise(2, point / 150.0f)};
  Outline outline;
  measure_shores(shores, point + astray * 16.0f, outline);
  if (outline.inland_m < -100) return outline;
  // The root of a sum of fourth powers joins ridges with a soft saddle.
  float sum = 0;
  for (const Ridge& ridge : ridges) {
    sum += square(square(ridge_height(ridge, point + astray * 22.0f)));
  }
  outline.ridges_m = std::sqrt(std::sqrt(sum));
  return outline;
}

// Folded noise, whose creases are gullies.
float gullies(Vec2 point) {
  const auto fold = [&](uint32_t seed, float wavelength_m) {
    return std::sqrt(square(noise(seed, point / wavelength_m)) + 0.01f) - 0.3f;
  };
  return fold(3, 260) + 0.38f * fold(4, 105);
}

float height_from(const Outline& outline, Vec2 point) {
  const float rocky = ramp(1, 12, outline.cliff_m);
  float inland_m = outline.inland_m;
  if (rocky > 0 && std::abs(inland_m) < 90) {
    inland_m += 11 * rocky * ramp(90, 50, std::abs(inland_m)) * noise(5, point / 47.0f);
  }
  if (inland_m < 0) {
    const float out = ramp(0, -shelf_m + 40, inland_m);
    return open_sea_m * mix(out * 0.35f + ease(0, 1, out) * 0.65f, out * (2 - out), rocky);
  }
  const float beach_m = 2.4f * inland_m / (inland_m + 30) + 3 * ease(30, 220, inland_m);
  const float cliff_m = outline.cliff_m * ease(0, 12 + outline.cliff_m * 0.45f, inland_m);
  const float ridges_m = outline.ridges_m * ease(0, mix(170.0f, 70.0f, rocky), inland_m);
  const float rough_m = std::min(0.17f * ridges_m + 0.1f * cliff_m, 24.0f);
  const float height_m = beach_m + length(Vec2{cliff_m, ridges_m});
  return rough_m > 0.01f ? height_m + rough_m * gullies(point) : height_m;
}

}  // namespace

Island shape_island(IslandSpec spec) {
  Shores shores;
  MapBox box;
  for (const std::vector<Vec3>& shore : spec.shores) {
    shores.push_back(cut_corners(shore, true));
    for (const Vec3 point : shore) box.hold(Vec2{point}, shelf_m);
  }
  const Vec2 extent_m = box.high - box.low;
  const float cell_m = std::ceil(std::max(extent_m.x, extent_m.y) / nodes_across);
  const GridFrame fine{cell_of(extent_m, cell_m) + 2, box.low, Vec2{cell_m}, open_sea_m, 1.0f / 16};

  const float coarse_m = cell_m * fine_per_coarse;
  const GridFrame coarse{fine.size / fine_per_coarse + 4, box.low - coarse_m, Vec2{coarse_m}};
  std::array<std::vector<float>, 3> fields;
  for_each_cell(Int2{0}, coarse.size - 1, [&](Int2 node) {
    const Outline outline =
        outline_at(shores, spec.ridges, coarse.corner_m + Vec2{node} * coarse_m);
    fields[0].push_back(outline.inland_m);
    fields[1].push_back(outline.cliff_m);
    fields[2].push_back(outline.ridges_m);
  });
  const HeightGrid inland = HeightGrid::from_metres(coarse, fields[0]);
  const HeightGrid cliffs = HeightGrid::from_metres(coarse, fields[1]);
  const HeightGrid ridges = HeightGrid::from_metres(coarse, fields[2]);

  std::vector<uint16_t> levels;
  levels.reserve(static_cast<size_t>(fine.size.x) * fine.size.y);
  for_each_cell(Int2{0}, fine.size - 1, [&](Int2 node) {
    const Vec2 point = fine.corner_m + Vec2{node} * cell_m;
    Outline outline{inland.height_within_m(point)};
    float height_m = open_sea_m;
    if (outline.inland_m > -shelf_m) {
      outline.cliff_m = std::max(cliffs.height_within_m(point), 0.0f);
      if (outline.inland_m > -12) outline.ridges_m = std::max(ridges.height_within_m(point), 0.0f);
      height_m = height_from(outline, point);
    }
    const float steps = std::min((height_m - open_sea_m) / fine.step_m + 0.5f, 32'767.0f);
    levels.push_back(static_cast<uint16_t>(flat_level + steps));
  });
  return {std::move(spec), HeightGrid(fine, levels)};
}

}  // namespace lowbeam
